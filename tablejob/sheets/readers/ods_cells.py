"""A cell of an OpenDocument workbook, which stores both its value and the text that it shows."""

import re
from collections.abc import Iterator
from datetime import datetime, time

from tablejob.core.style import Style
from tablejob.sheets.cell import Cell
from tablejob.sheets.readers.iso_dates import Shown, duration
from tablejob.sheets.readers.number_formats import general, general_percent
from tablejob.sheets.readers.ods_styles import CellStyle, Styles
from tablejob.sheets.readers.package import Element
from tablejob.sheets.readers.plain_values import plain_number, with_sign
from tablejob.sheets.readers.rich_text import TextRun, joined_runs
from tablejob.sheets.sheet import text_cell

OFFICE, TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
_PARAGRAPHS = (f"{_TEXT}p", f"{_TEXT}h")
_SPACES = {f"{_TEXT}s": "  ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": " "}
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_FRACTION_SHOWN = re.compile(r":\d\d[.,]\d")


def cell_in(slot: Element, style: CellStyle, styles: Styles) -> Cell | None:
    text = " ".join([_text(child, styles) for child in slot if child.tag in _PARAGRAPHS])
    try:
        if cell := _value_cell(slot, text, style):
            return cell
    except (ValueError, OverflowError):  # a value that is none leaves its text
        pass
    return text_cell(text or slot.get(f"{OFFICE}string-value", ""), style.bits, style.look)


def _value_cell(slot: Element, text: str, style: CellStyle) -> Cell | None:
    match slot.get(f"{OFFICE}value-type"):
        case "float" | "percentage" | "currency" as kind:
            return _number_cell(slot, kind == "percentage", " ".join(text.split()), style)
        case "date":
            return _date_cell(slot.get(f"{OFFICE}date-value", ""), text, style)
        case "time" if match := _DURATION.fullmatch(slot.get(f"{OFFICE}time-value", "")):
            days, hours, minutes, seconds = (float(part or 0) for part in match.groups()[1:])
            length = ((days * 24 + hours) * 60 + minutes) * 60 + seconds
            shown = match[1] + duration(length, _shows_fraction(text))
            return Cell(shown, style.bits | Style.STORED_DATE, style.look)
        case "boolean" if (value := slot.get(f"{OFFICE}boolean-value")) in ("true", "false"):
            return Cell(value.upper(), style.bits, style.look, stored=value)
    return None


def _number_cell(slot: Element, is_percent: bool, text: str, style: CellStyle) -> Cell:
    written = slot.get(f"{OFFICE}value", "")
    value = float(written)
    # A column that was too narrow shows ###, and programs that export write the bare value.
    if text == written or not text.strip("#"):
        text = general_percent(value) if is_percent else general(value)
    return Cell(
        with_sign(text) if value < 0 else text,
        style.bits | Style.STORED_NUMBER,
        style.look,
        stored=plain_number(value, is_percent),
        unit="%" if is_percent else style.unit or slot.get(f"{OFFICE}currency", ""),
    )


def _date_cell(written: str, text: str, style: CellStyle) -> Cell:
    moment = datetime.fromisoformat(written)
    has_time = "T" in written and (":" in text or not (text or moment.time() == time()))
    shown, bits = Shown(True, has_time, _shows_fraction(text)), style.bits | Style.STORED_DATE
    return Cell(shown.text(moment), bits, style.look, stored=shown.stored(moment))


def _shows_fraction(text: str) -> bool:
    return not text or _FRACTION_SHOWN.search(text) is not None


def _text(paragraph: Element, styles: Styles) -> str:
    return joined_runs(_runs(paragraph, styles, False)) if len(paragraph) else paragraph.text or ""


def _runs(element: Element, styles: Styles, is_raised: bool) -> Iterator[TextRun]:
    yield TextRun(_SPACES.get(element.tag) or element.text or "", is_raised)
    for child in element:
        if child.tag.startswith(_TEXT) and child.tag != f"{_TEXT}ruby-text":
            raises = child.get(f"{_TEXT}style-name") in styles.raised
            yield from _runs(child, styles, is_raised or raises)
        yield TextRun(child.tail or "", is_raised)
