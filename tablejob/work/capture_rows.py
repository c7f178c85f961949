"""Rows of an index, under any of their usual names, as the captures that are worth fetching."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from tablejob.archives import sniff
from tablejob.archives.documents import HTML_TYPES, media_type
from tablejob.core.hosts import host_of
from tablejob.errors import UsageError
from tablejob.storage.captures import Capture, distinct
from tablejob.storage.chosen_hosts import ChosenHosts
from tablejob.text.language import language_code

# A row with no `file` is a note: of `length` rows that were skipped, or of a `failure`.
CAPTURES = pa.schema(
    {
        "file": pa.string(),
        "offset": pa.int64(),
        "length": pa.int64(),
        "url": pa.string(),
        "language": pa.string(),
        "failure": pa.string(),
    }
)


class Naming(NamedTuple):
    """What the columns are called. Only the first three are needed."""

    file: str
    offset: str
    length: str
    url: str
    languages: str
    status: str = ""
    declared_type: str = ""
    detected_type: str = ""


INDEX = Naming(
    *("warc_filename", "warc_record_offset", "warc_record_length", "url", "content_languages"),
    *("fetch_status", "content_mime_type", "content_mime_detected"),
)
_CDX = Naming("filename", "offset", "length", "url", "languages", "status", "mime", "mime-detected")
_CORPUS = Naming("source", "record_offset", "record_length", "url", "language")

_OTHER_SUBSETS = r"crawl-data/.*/(?:robotstxt|crawldiagnostics)/"
_SAYS_NOTHING = re.compile(r"^$|^\*/\*$|unknown|octet-stream")
_OFFICE_FILES = ("application/x-tika-ooxml", "application/x-tika-msoffice")


def naming_of(columns: Iterable[str], where: str) -> Naming:
    """Names the columns as they are written there. Raises `UsageError` for a missing one."""
    found = {_plain(name): name for name in columns}
    naming = max((INDEX, _CDX, _CORPUS), key=lambda each: len(found.keys() & each[:3]))
    if missing := [name for name in naming[:3] if name not in found]:
        has = ", ".join(repr(name[:40]) for name in list(found.values())[:40]) or "none"
        raise UsageError(f"{where} has no column {' and no '.join(missing)}; it has {has}.")
    return Naming(*(found.get(name, name) if name else "" for name in naming))


def capture_rows(
    rows: pa.RecordBatch, naming: Naming, where: str, hosts: ChosenHosts | None = None
) -> pa.RecordBatch:
    """Those with status 200 that may be pages or workbooks. What a row does not say, passes."""
    file, offset, length, url, languages, status, declared, detected = (
        _texts(rows, name) for name in naming
    )
    passing = pc.and_(
        pc.equal(status.fill_null("200"), "200"),
        pc.invert(pc.match_substring_regex(file.fill_null(""), _OTHER_SUBSETS)),
    )
    passing = pc.and_(passing, _may_hold_tables(url, declared, detected))
    if hosts:
        passing = pc.and_(passing, where_true(url, lambda u: not u or hosts.passes(host_of(u))))
    file, offset, length, url, languages = (
        column.filter(passing) for column in (file, offset, length, url, languages)
    )
    if file.null_count:
        raise UsageError(f"{where} has a row with no {naming.file}.")
    # A corpus knows no place for a loose page, nor for a record that shares its gzip member.
    may_lack = _plain(naming.file) == _CORPUS.file
    columns = [
        file,
        _numbers(offset, naming.offset, where, least=0, may_lack=may_lack),
        _numbers(length, naming.length, where, least=1, may_lack=may_lack),
        url,
        _mapped(languages, language_code, pa.string()),
        pa.nulls(len(file), pa.string()),
    ]
    return pa.RecordBatch.from_arrays(columns, schema=CAPTURES)


def note(skipped: int = 0, failure: str | None = None) -> pa.RecordBatch:
    return pa.RecordBatch.from_pylist([{"length": skipped, "failure": failure}], CAPTURES)


def by_file(batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[str, list[Capture]]]:
    """The distinct captures of each file, from rows that are sorted by it and hold no notes."""
    columns = ["file", *Capture._fields]
    rows = (
        row
        for batch in batches
        for row in zip(*(batch[name].to_pylist() for name in columns), strict=True)
    )
    for file, group in groupby(rows, itemgetter(0)):
        yield file, distinct(Capture._make(row[1:]) for row in group)


def where_true(texts: pa.Array, test: Callable[[str | None], bool]) -> pa.Array:
    return _mapped(texts, test, pa.bool_())


def _plain(name: str) -> str:
    return "_".join(name.lower().split())


def _mapped(
    texts: pa.Array, function: Callable[[str | None], object], kind: pa.DataType
) -> pa.Array:
    """Calls the function once for each distinct value."""
    coded = pc.dictionary_encode(texts, null_encoding="encode")
    return pa.array(map(function, coded.dictionary.to_pylist()), kind).take(coded.indices)


def _texts(rows: pa.RecordBatch, name: str) -> pa.Array:
    if not name or name not in rows.schema.names:
        return pa.nulls(rows.num_rows, pa.string())
    column = rows[name]
    if pa.types.is_floating(column.type):  # pandas makes these of whole numbers beside a null
        column = column.cast(pa.decimal128(30, 3), safe=False)
    texts = pc.utf8_trim_whitespace(column.cast(pa.string()))
    texts = pc.replace_substring_regex(texts, r"^(\d+)\.0*$", r"\1")
    return pc.if_else(pc.equal(texts, ""), None, texts)


def _numbers(texts: pa.Array, name: str, where: str, least: int, may_lack: bool) -> pa.Array:
    is_number = pc.match_substring_regex(texts, rf"^0*[{least}-9]\d{{0,15}}$").fill_null(may_lack)
    for wrong in texts.filter(pc.invert(is_number))[:1].to_pylist():
        found = "nothing" if wrong is None else repr(wrong[:40])
        raise UsageError(f"In {where}, {name} must be a whole number from {least}, not {found}.")
    return texts.cast(pa.int64()).fill_null(0)


def _may_hold_tables(url: pa.Array, declared: pa.Array, detected: pa.Array) -> pa.Array:
    def is_html(label: str | None) -> bool:
        return media_type(label) in HTML_TYPES

    passing = pc.or_(where_true(declared, is_html), where_true(detected, is_html))
    others = pc.invert(passing)
    columns = (column.filter(others).to_pylist() for column in (url, declared, detected))
    return pc.replace_with_mask(passing, others, pa.array(map(_may_be_ours, *columns), pa.bool_()))


def _may_be_ours(url: str | None, declared: str | None, detected: str | None) -> bool:
    declared, detected = media_type(declared), media_type(detected)
    if sniff.is_called_workbook((url or "").partition("?")[0], declared, detected):
        return True
    is_open = detected == "text/plain" or _SAYS_NOTHING.search(detected)
    return detected in _OFFICE_FILES or bool(is_open and _SAYS_NOTHING.search(declared))
