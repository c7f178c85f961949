"""What a user would write without tablejob. Each reads files and gives how much it found."""

import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from isal import igzip
from warcio import ArchiveIterator

_TABLE = re.compile(rb"<table", re.IGNORECASE)


def inflate_only(paths: Sequence[Path]) -> int:
    size = 0
    for path in paths:
        with igzip.open(path) as file:  # type: ignore[no-untyped-call]
            while block := file.read(1 << 18):
                size += len(block)
    return size


def pandas_read_html(paths: Sequence[Path]) -> int:
    import pandas as pd

    tables = 0
    for page in _pages_with_table(paths):
        with warnings.catch_warnings(action="ignore"), suppress(Exception):  # such as: no table
            tables += len(pd.read_html(BytesIO(page), flavor="lxml"))
    return tables


def beautiful_soup(paths: Sequence[Path]) -> int:
    from bs4 import BeautifulSoup
    from bs4.dammit import EncodingDetector

    grids = 0
    for page in _pages_with_table(paths):
        encoding = EncodingDetector.find_declared_encoding(page, is_html=True)
        with warnings.catch_warnings(action="ignore"):
            soup = BeautifulSoup(page, "lxml", from_encoding=encoding)
        for table in soup.find_all("table"):
            if not table.find("table"):
                rows = (row.find_all(["td", "th"]) for row in table.find_all("tr"))
                grids += bool([[cell.get_text(" ", strip=True) for cell in row] for row in rows])
    return grids


def fastwarc_lexbor(paths: Sequence[Path]) -> int:
    from fastwarc.warc import ArchiveIterator, WarcRecordType
    from selectolax.lexbor import LexborHTMLParser

    pages = 0
    for path in paths:
        with path.open("rb") as file:
            for record in ArchiveIterator(file, record_types=WarcRecordType.response):
                if "html" in (record.http_content_type or ""):
                    pages += LexborHTMLParser(record.reader.read()).root is not None
    return pages


def openpyxl_load(paths: Sequence[Path]) -> int:
    import openpyxl

    sheets = 0
    for path in paths:
        with warnings.catch_warnings(action="ignore"), suppress(Exception):  # it refuses some
            sheets += len(openpyxl.load_workbook(path).sheetnames)
    return sheets


def _pages_with_table(paths: Sequence[Path]) -> Iterator[bytes]:
    for path in paths:
        with path.open("rb") as file:
            for record in ArchiveIterator(file, arc2warc=True):
                http = record.http_headers if record.rec_type == "response" else None
                if (
                    http
                    and http.get_statuscode() == "200"
                    and "html" in http.get_header("Content-Type", "")
                ):
                    page = record.content_stream().read()
                    if _TABLE.search(page):
                        yield page


class Peer(NamedTuple):
    key: str
    title: str
    read: Callable[[Sequence[Path]], int]
    endings: tuple[str, ...]  # of the files that it can read
    modules: tuple[str, ...] = ()


_WARC = (".warc", ".warc.gz")
_ARCHIVE = (*_WARC, ".arc", ".arc.gz")
PEERS = (
    Peer("floor", "ISA-L, inflating alone", inflate_only, (".gz",)),
    Peer("fastwarc", "FastWARC + Lexbor, parsing alone", fastwarc_lexbor, _WARC, ("fastwarc",)),
    Peer("pandas", "warcio + pandas.read_html", pandas_read_html, _ARCHIVE, ("lxml",)),
    Peer("soup", "warcio + BeautifulSoup", beautiful_soup, _ARCHIVE, ("bs4", "lxml")),
    Peer("openpyxl", "openpyxl, loading alone", openpyxl_load, (".xlsx",), ("openpyxl",)),
)
