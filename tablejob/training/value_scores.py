"""Score the tidy view against labelled numbers and texts, and against what workbooks store."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from tablejob.api import extract_tables
from tablejob.core.tally import Tally
from tablejob.pipeline import pipeline_for
from tablejob.settings import Settings
from tablejob.sheets.area import Area
from tablejob.table import as_tables
from tablejob.tidy.view import Tidy
from tablejob.training.labelled import Label, labelled_pages, read_labels

_NOTHING = Tidy([], [], [], None)
_SHOWN_NUMBER = re.compile(r"[$\s]*([-(]?)[$\s]*(\d[\d,]*\.?\d*|\.\d+)[\s%)]*")
_ONLY_SIGNS = re.compile(r"[$%()\s]*")


class Share(NamedTuple):
    right: int
    of: int


def score_numbers(folder: Path) -> dict[str, Share]:
    """A row is right when one record shows exactly its numbers, in order. Zeros do not count."""
    rows = right = numbers = typed = tables = lean = 0
    for label, tidy in _labelled_views(folder):
        records = _typed_by_numbers(tidy)
        for wanted in map(tuple, label["numbers"]):
            rows, right = rows + 1, right + (wanted in records)
            numbers, typed = numbers + len(wanted), typed + records.get(wanted, 0)
        fields = ["".join(texts) for texts in zip(*tidy.texts, strict=True)]
        tables, lean = (
            tables + 1,
            lean + (bool(fields) and not any(map(_ONLY_SIGNS.fullmatch, fields))),
        )
    return {
        "rows with exactly their numbers": Share(right, rows),
        "numbers that are typed values": Share(typed, numbers),
        "tables with no field of signs or of nothing": Share(lean, tables),
    }


def score_texts(folder: Path) -> dict[str, Share]:
    """A table is right when each labelled text is among its own, under NFKC and spaces aside."""
    results = [not missing_texts(label, tidy) for label, tidy in _labelled_views(folder)]
    return {"tables with every text clean": Share(sum(results), len(results))}


def score_stored(folder: Path) -> dict[str, Share]:
    """Against python-calamine, over the labelled rows of data of each labelled sheet."""
    right = total = 0
    for label in read_labels(folder, ("file", "sheet", "tables", "rows")):
        if label["sheet"] is not None:
            path, found = folder / label["file"], Counter[float]()
            for table in extract_tables(path):
                if table.sheet == label["sheet"]:
                    found.update(_stored_in(table.tidy))
            stored = Counter(_stored_by_calamine(path, label))
            right, total = right + (stored & found).total(), total + stored.total()
    return {"stored numbers that come out exactly": Share(right, total)}


def missing_texts(label: Label, tidy: Tidy) -> list[str]:
    heads = [text for field in tidy.fields for text in field.path]
    own = set(map(_bare, [*heads, *(text for record in tidy.texts for text in record)]))
    return [text for row in label["texts"] for text in row if _bare(text) not in own | {""}]


def _labelled_views(folder: Path) -> Iterator[tuple[Label, Tidy]]:
    """Under the default settings. A table that is not found has nothing."""
    settings = Settings(markup=False)
    for document, labels in labelled_pages(folder, settings):
        tables = as_tables(pipeline_for(settings).tables(document, Tally()))
        views = {table.table_index: table.tidy for table in tables}
        for index, label in labels.items():
            yield label, views.get(index, _NOTHING)


def _typed_by_numbers(tidy: Tidy) -> dict[tuple[float, ...], int]:
    """The numbers that each record shows after its label, and how many of them are values."""
    first = sum(field.name == "section" for field in tidy.fields[:1]) + 1
    records: dict[tuple[float, ...], int] = defaultdict(int)
    for texts, values in zip(tidy.texts, tidy.values, strict=True):
        pairs = [(_shown_number(text), value) for text, value in zip(texts, values, strict=True)]
        for part in (pairs[first:], pairs[first - 1 :]):  # a row may have no label
            shown = tuple(number for number, _ in part if number)
            typed = sum(bool(number and value and float(value) == number) for number, value in part)
            records[shown] = max(records[shown], typed)
    return dict(records)


def _shown_number(text: str) -> float | None:
    match = _SHOWN_NUMBER.fullmatch(text)
    return float(match[2].replace(",", "")) * (-1 if match[1] else 1) if match else None


def _stored_in(tidy: Tidy) -> Iterator[float]:
    for texts, values in zip(tidy.texts, tidy.values, strict=True):
        for text, value in zip(texts, values, strict=True):
            if value and re.fullmatch(r"-?[\d.]+(e[-+]\d+)?", value):
                yield float(Decimal(value).scaleb(-2 if "%" in text else 0))


def _stored_by_calamine(path: Path, label: Label) -> Iterator[float]:
    from python_calamine import CalamineWorkbook

    sheet = CalamineWorkbook.from_path(path).get_sheet_by_name(label["sheet"])
    rows = sheet.to_python(skip_empty_area=False)
    for area in map(Area.parse, label["tables"]):
        for number, row in enumerate(rows[area.top : area.bottom], area.top + 1):
            if label["rows"].get(str(number)) == "D":
                cells = row[area.left : area.right]
                yield from (
                    float(cell)
                    for cell in cells
                    if isinstance(cell, int | float) and not isinstance(cell, bool)
                )


def _bare(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())
