"""Pages whose tables are labelled genuine or not."""

import re
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from tablejob.core.document import Document
from tablejob.errors import Refused, UsageError
from tablejob.html.page import Page, PageTable
from tablejob.html.source import html_with_tables
from tablejob.settings import Settings
from tablejob.training.labelled import LABELS_FILE, labelled_pages

# Wang and Hu name a file for its address, with dots for slashes.
_SITE_IN_NAME = re.compile(
    r"(?:\d+\.){3}\d+|[^.]+(?=\.(?:com|org|net|edu|gov|mil|int|[a-z]{2})\.)", re.IGNORECASE
)


class LabelledPage(NamedTuple):
    url: str
    site: str
    markup: bytes
    genuine: dict[int, bool]  # by `table_index`

    def tables(self, settings: Settings) -> list[PageTable]:
        tables = _tables_in(self.markup, self.url, settings)
        for index in self.genuine.keys() - range(len(tables)):
            raise UsageError(
                f"A label names table {index!r} of {self.url}, which has no such table."
            )
        return tables


class LabelledSet(NamedTuple):
    name: str
    pages: list[LabelledPage]


def read_set(path: Path, settings: Settings) -> LabelledSet:
    """A folder of archives with a labels.jsonl, or Wang and Hu's pages in a folder or tar file."""
    has_labels = (path / LABELS_FILE).is_file()
    pages = list((_from_archives if has_labels else _as_published)(path, settings))
    if has_labels and not pages:
        raise UsageError(f"No line of {path / LABELS_FILE} says whether its table is genuine.")
    if not has_labels and not any(any(page.genuine.values()) for page in pages):
        raise UsageError(
            f"{path} has no {LABELS_FILE}, and no page with a `genuinetable` attribute."
        )
    return LabelledSet(path.resolve().name, pages)


def _from_archives(folder: Path, settings: Settings) -> Iterator[LabelledPage]:
    for document, labels in labelled_pages(folder, settings):
        known = {n: label for n, label in labels.items() if label.get("genuine") is not None}
        if not known:
            continue
        url, genuine = document.url or "", {n: label["genuine"] for n, label in known.items()}
        if not set(genuine.values()) <= {True, False}:
            raise UsageError(f"In a label of {url}, genuine is neither true nor false.")
        site = next(iter(known.values())).get("site") or urlsplit(url).hostname or url
        yield LabelledPage(url, str(site), html_with_tables(document) or b"", genuine)


def _as_published(path: Path, settings: Settings) -> Iterator[LabelledPage]:
    for name, body in sorted(_files_in(path)):
        if markup := html_with_tables(Document(body)):
            tables = _tables_in(markup, name, settings)
            genuine = {table.index: _is_labelled_genuine(table) for table in tables}
            site = _SITE_IN_NAME.search(name)
            yield LabelledPage(name, site[0].lower() if site else name, markup, genuine)


def _is_labelled_genuine(table: PageTable) -> bool:
    return table.page.attributes(table.node).to_dict().get("genuinetable") == "yes"


def _files_in(path: Path) -> Iterator[tuple[str, bytes]]:
    try:
        if path.is_dir():
            yield from (
                (file.name, file.read_bytes()) for file in path.rglob("*") if file.is_file()
            )
            return
        with tarfile.open(path) as archive:
            for member in archive:
                if member.isfile() and (file := archive.extractfile(member)):
                    yield Path(member.name).name, file.read()
    except (tarfile.TarError, EOFError, zlib.error):
        raise UsageError(f"{path} is neither a folder nor a whole tar file.") from None
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror or error}.") from None


def _tables_in(markup: bytes, url: str, settings: Settings) -> list[PageTable]:
    try:
        return Page(markup, settings.max_nesting).tables()
    except Refused as error:
        raise UsageError(f"The labelled page {url} is refused: {error.detail}") from None
