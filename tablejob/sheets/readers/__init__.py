"""From the bytes of a workbook to its sheets. The bytes decide the format, never a name."""

import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from lxml import etree

from tablejob.archives import workbook_types
from tablejob.archives.sniff import Claim, document_type
from tablejob.core.document import Document
from tablejob.errors import Refused
from tablejob.settings import Settings
from tablejob.sheets.readers import delimited, excel_xml, ods, xls, xlsx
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
    body, max_slots = document.body, settings.max_sheet_slots
    match document_type(BytesIO(body), Claim.WORKBOOK):
        case workbook_types.XLSX:
            return xlsx.sheets(Package(body, settings.max_workbook_bytes))
        case workbook_types.XLS:
            return xls.sheets(body)
        case workbook_types.ODS:
            return ods.sheets(Package(body, settings.max_workbook_bytes), max_slots)
        case workbook_types.FLAT_ODS:
            return ods.flat_sheets(body, max_slots)
        case workbook_types.EXCEL_XML:
            return excel_xml.sheets(body)
        case workbook_types.CSV | workbook_types.TSV:
            return iter([(None, lambda: delimited.sheet(document, max_slots))])
    raise Refused("unsupported", f"The file is no workbook; it begins with {body[:40]!r}.")


def _as_refusal(error: Exception) -> Refused:
    return error.with_traceback(None) if isinstance(error, Refused) else damaged(error)
