"""Listings: files that name inputs, one to a line, as Common Crawl's warc.paths.gz does."""

import re
from pathlib import Path

from tablejob.errors import UsageError
from tablejob.settings import Settings
from tablejob.storage.addresses import COMMON_CRAWL, normalised, scheme_of, without_secrets
from tablejob.storage.text_files import reading_text

ENDINGS = (".paths", ".paths.gz")
_CRAWL_NAME = re.compile(r"CC-(?:MAIN|NEWS)-\d{4}-\d{2}")
_CRAWL_FOLDER = "crawl-data/"


def is_listing(address: str) -> bool:
    name = address.partition("?")[0] if scheme_of(address) else address
    return name.endswith(ENDINGS)


def is_crawl_name(name: str) -> bool:
    return _CRAWL_NAME.fullmatch(name) is not None and not Path(name).exists()


def listing_of_crawl(name: str, settings: Settings) -> str:
    folder = name if name.startswith("CC-MAIN") else "/".join(name.rsplit("-", 2))
    return archive_address(f"{_CRAWL_FOLDER}{folder}/warc.paths.gz", settings)


def has_index(name: str) -> bool:
    return name.startswith("CC-MAIN") and is_crawl_name(name)


def index_addresses(crawl: str, settings: Settings) -> list[str]:
    listing = archive_address(f"{_CRAWL_FOLDER}{crawl}/cc-index-table.paths.gz", settings)
    from_root = settings.replace(base_url=settings.base_url or COMMON_CRAWL)
    return [normalised(line) for line in listed_addresses(listing, from_root)]


def archive_address(name: str, settings: Settings) -> str:
    """Where a file lies that an index names."""
    base = settings.base_url or (COMMON_CRAWL if name.startswith(_CRAWL_FOLDER) else ".")
    return normalised(_resolved(base, name))


def listed_addresses(listing: str, settings: Settings) -> list[str]:
    with reading_text(listing, "listing", settings) as text:
        lines = [line for line in map(str.strip, text) if line and not line.startswith("#")]
    if not lines:
        raise UsageError(f"The listing {without_secrets(listing)} names no input.")
    base = settings.base_url or _default_base(listing, lines[0])
    return [_resolved(base, line) for line in lines]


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


def _resolved(base: str, path: str) -> str:
    if scheme_of(path) or path.startswith("/"):
        return path
    base, mark, query = base.partition("?") if scheme_of(base) else (base, "", "")
    return f"{base.rstrip('/')}/{path}{mark}{query}"
