"""Listings: files that name inputs, one to a line, as Common Crawl's warc.paths.gz does."""

import re
from pathlib import Path

from tablejob.errors import UsageError
from tablejob.settings import Settings
from tablejob.storage.addresses import COMMON_CRAWL, scheme_of, without_secrets
from tablejob.storage.text_files import reading_text

ENDINGS = (".paths", ".paths.gz")
_CRAWL_NAME = re.compile(r"CC-MAIN-\d{4}-\d{2}")
_CRAWL_FOLDER = "crawl-data/"


def is_listing(address: str) -> bool:
    name = address.partition("?")[0] if scheme_of(address) else address
    return name.endswith(ENDINGS)


def is_crawl_name(name: str) -> bool:
    return _CRAWL_NAME.fullmatch(name) is not None and not Path(name).exists()


def listing_of_crawl(name: str, settings: Settings) -> str:
    return _joined(settings.base_url or COMMON_CRAWL, f"{_CRAWL_FOLDER}{name}/warc.paths.gz")


def listed_addresses(listing: str, settings: Settings) -> list[str]:
    with reading_text(listing, "listing", settings) as text:
        lines = [line for line in map(str.strip, text) if line and not line.startswith("#")]
    if not lines:
        raise UsageError(f"The listing {without_secrets(listing)} names no input.")
    base = settings.base_url or _default_base(listing, lines[0])
    return [line if scheme_of(line) or line[0] == "/" else _joined(base, line) for line in lines]


def _default_base(listing: str, first_line: str) -> str:
    """Common Crawl's paths start at the root of its site or bucket; others beside the listing."""
    if scheme_of(listing):
        path = listing.partition("?")[0]
        root, found, _ = path.partition(f"/{_CRAWL_FOLDER}")
        return root if found and first_line.startswith(_CRAWL_FOLDER) else path.rpartition("/")[0]
    folder = Path(listing).absolute().parent
    if first_line.startswith(_CRAWL_FOLDER):
        mirrors = (root for root in (folder, *folder.parents) if (root / first_line).exists())
        return str(next(mirrors, COMMON_CRAWL))
    return str(folder)


def _joined(base: str, path: str) -> str:
    base, mark, query = base.partition("?") if scheme_of(base) else (base, "", "")
    return f"{base.rstrip('/')}/{path}{mark}{query}"
