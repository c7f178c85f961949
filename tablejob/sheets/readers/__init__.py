"""From the bytes of a workbook to its sheets. The bytes decide the format, never a name."""

import zipfile
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from tablejob.core.document import Document
from tablejob.errors import Refused
from tablejob.settings import Settings
from tablejob.sheets.readers import delimited, ods, xls, xlsx
from tablejob.sheets.readers.package import Package, damaged
from tablejob.sheets.sheet import Sheet, SheetReaders

# What a broken zip file, broken XML, or a wrong number or reference in sound XML raises.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    etree.LxmlError,
    ValueError,
    LookupError,
    ArithmeticError,
)


class UnreadSheet(NamedTuple):
    """A sheet that is damaged or past a limit. The others of its workbook are still read."""

    name: str | None
    error: Refused


def read_sheets(document: Document, settings: Settings) -> Iterator[Sheet | UnreadSheet]:
    """One sheet at a time, in the workbook's order. Raises `Refused` for the whole workbook."""
    try:
        for name, read in _sheet_readers(document, settings):
            try:
                yield read()
            except (Refused, *_DAMAGE) as error:
                if name is None:
                    raise
                yield UnreadSheet(name, _as_refusal(error))
    except _DAMAGE as error:
        raise _as_refusal(error) from None


def _sheet_readers(document: Document, settings: Settings) -> SheetReaders:
    body = document.body
    if body.startswith(xls.MAGIC):
        return xls.sheets(body)
    if not body.startswith(b"PK\x03\x04"):
        return iter([(None, lambda: delimited.sheet(document, settings.max_sheet_slots))])
    package = Package(body, settings.max_workbook_bytes)
    if "content.xml" in package or "encrypted-package" in package:
        return ods.sheets(package, settings.max_sheet_slots)
    return xlsx.sheets(package)


def _as_refusal(error: Exception) -> Refused:
    return error.with_traceback(None) if isinstance(error, Refused) else damaged(error)
