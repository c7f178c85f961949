"""The part of sniffing that tells workbooks from files that resemble them."""

import csv
import re
import zipfile
from collections import Counter
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import IO

from tablejob.archives.plain_text import is_text, prologue_end, roughly, utf16_without_mark

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
XLS = "application/vnd.ms-excel"
ODS = "application/vnd.oasis.opendocument.spreadsheet"
EXCEL_XML = "application/vnd.ms-spreadsheetml"
FLAT_ODS = f"{ODS}-flat-xml"
CSV = "text/csv"
TSV = "text/tab-separated-values"

ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_EXCEL_2_TO_4 = (b"\x09\x00\x04\x00", b"\x09\x02\x06\x00", b"\x09\x04\x06\x00")
MAGIC = (ZIP, _COMPOUND, *_EXCEL_2_TO_4)

_XLSX_PART = re.compile(rb"xl[/\\](?:workbook|worksheets|_rels|styles|sharedStrings|theme)", re.I)
_OTHER_STREAMS = ("WordDocument", "PowerPoint Document", "__substg1.0_")
# Markup, JSON, PDF, RTF and scripts. A header such as `[m],[kg]` or `<5,5-9` is none of them.
_OTHER_TEXT = re.compile(
    r"""\s*(?:<[?!]|<[a-z][\w:.-]*(?:>(?![,;\t])|/>|\s+[\w:.-]+\s*=)|\{\s*["}]|%PDF|\{\\rtf|\#!/"""
    r"""|\[\s*(?:[\[{"\]]|[-\d.]+\s*,))""",
    re.IGNORECASE,
)
_EXCEL_ROOT = re.compile(r"<(?:\w+:)?Workbook\s[^>]*urn:schemas-microsoft-com:office:spreadsheet")
_ODS_ROOT = re.compile(r"<office:document\s.*?(?:opendocument\.|<office:)spreadsheet", re.DOTALL)
_MOST_SEARCHED = 32 << 20


def binary_type(file: IO[bytes], head: bytes, claimed: bool) -> str | None:
    """For a file whose `head` has been read, and starts with one of `MAGIC`."""
    if head.startswith(ZIP):
        return _zipped_type(file, head, claimed)
    if head.startswith(_COMPOUND):
        return XLS if _is_excel(head + file.read(_MOST_SEARCHED), claimed) else None
    return XLS if claimed else None


def xml_type(head: bytes) -> str | None:
    if "urn:" not in roughly(head[:4096]):  # framer.pyx relies on this first sign
        return None
    text = roughly(head)
    start = prologue_end(text)
    if _EXCEL_ROOT.match(text, start):
        return EXCEL_XML
    return FLAT_ODS if _ODS_ROOT.match(text, start) else None


def _zipped_type(file: IO[bytes], head: bytes, claimed: bool) -> str | None:
    if head[30:].startswith(b"mimetype" + ODS.encode()):
        return ODS
    try:
        package = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return XLSX if claimed or _XLSX_PART.search(head) else None
    names = package.namelist()
    if any(_XLSX_PART.match(name.lstrip("/").encode(errors="replace")) for name in names):
        return XLSX
    if "content.xml" in names and "mimetype" in names:
        with suppress(Exception), package.open("mimetype") as part:
            return ODS if part.read(len(ODS)) == ODS.encode() else None
    if claimed and "content.xml" in names:
        return ODS
    return XLSX if claimed and "[Content_Types].xml" in names else None


def _is_excel(body: bytes, claimed: bool) -> bool:
    """Word and PowerPoint use the same container; the names of its streams tell them apart."""

    def has(*streams: str) -> bool:
        return any(stream.encode("utf-16le") in body for stream in streams)

    if has("Workbook\0", "Book\0"):
        return claimed or not has(*_OTHER_STREAMS)
    return not has(*_OTHER_STREAMS) and (claimed or has("EncryptedPackage"))


def text_type(head: bytes, claimed: bool) -> str | None:
    wide = utf16_without_mark(head)
    head = head.decode(wide, "replace").encode() if wide else head
    text = roughly(head)
    if not text or not is_text(head.rstrip(b"\0")) or _OTHER_TEXT.match(text):
        return None
    if _has_regular_rows(text, "\t"):
        return TSV
    is_declared = text.lstrip('"')[:4].lower() == "sep="
    regular = (_has_regular_rows(text, separator) for separator in ",;|")
    return CSV if claimed or is_declared or any(regular) else None


def _has_regular_rows(text: str, separator: str) -> bool:
    """Whether most lines have the same number of fields, and are no prose or program."""
    if separator not in text:
        return False
    records = csv.reader(StringIO(text, newline=""), delimiter=separator)
    rows = [row for row in islice(records, 100) if any(row)]
    widths = Counter(len(row) for row in rows if _are_fields(row, separator))
    most = max(widths.values(), default=0)
    return most >= 2 and (most == len(rows) or (most >= 3 and 2 * most > len(rows)))


def _are_fields(row: list[str], separator: str) -> bool:
    if len(row) < 2 or (len(row) == 2 and not all(row)):
        return False
    is_spaced = any(row[1:]) and all(field.startswith(" ") for field in row[1:] if field)
    if is_spaced and separator != "\t":  # as after the commas of a sentence
        return row[0] != "" and max(len(field.split()) for field in row) <= 3
    return True
