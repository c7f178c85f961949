"""Sheets with their true tables, from a labelled set of workbooks or of pages."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tablejob.core.document import Document
from tablejob.core.style import Style
from tablejob.core.tally import Tally
from tablejob.errors import Refused, UsageError
from tablejob.pipeline import Pipeline
from tablejob.settings import Settings
from tablejob.sheets.area import Area
from tablejob.sheets.readers import read_sheets
from tablejob.sheets.sheet import Sheet, text_cell
from tablejob.table import Table, as_tables
from tablejob.training.labelled import LABELS_FILE, Label, labelled_pages, read_labels


class LabelledSheet(NamedTuple):
    """`roles` are by row from 0. Each of `tables` has its own, as they may stand side by side."""

    sheet: Sheet
    tables: dict[Area, dict[int, str]]
    roles: dict[int, str]
    site: str
    file: str = ""


def holds_pages(folder: Path) -> bool:
    return any("table_index" in label for label in read_labels(folder, ()))


def digest_of(folder: Path) -> str:
    """Tells a set by its labels, so that a model can know the sets that it was trained on."""
    return hashlib.sha256((folder / LABELS_FILE).read_bytes()).hexdigest()[:16]


def labelled_sheets(folder: Path) -> list[LabelledSheet]:
    by_file: dict[str, list[Label]] = defaultdict(list)
    for label in read_labels(folder, ("file", "sheet", "site", "tables")):
        by_file[label["file"]].append(label)
    if not by_file:
        raise UsageError(f"There are no labels in {folder / LABELS_FILE}.")
    return [found for name, labels in by_file.items() for found in _of_file(folder / name, labels)]


def _of_file(path: Path, labels: list[Label]) -> Iterator[LabelledSheet]:
    try:
        sheets = {each.name: each for each in read_sheets(Document(path.read_bytes()), Settings())}
    except (OSError, Refused) as error:
        raise UsageError(f"Cannot read {path}: {getattr(error, 'strerror', error)}") from None
    for label in labels:
        if not isinstance(sheet := sheets.get(label["sheet"]), Sheet):
            raise UsageError(f"{path} has no readable sheet {label['sheet']!r}.")
        try:
            roles = {int(row) - 1: role for row, role in label.get("rows", {}).items()}
            if odd := set(roles.values()) - {"H", "D", "N"}:
                raise ValueError(f"{odd.pop()!r} is none of H, D and N")
            tables = dict.fromkeys(map(Area.parse, label["tables"]), roles)
        except (ValueError, TypeError, AttributeError) as error:
            raise UsageError(f"The label of {path} is wrong: {error}.") from None
        yield LabelledSheet(sheet, tables, roles, str(label["site"]), label["file"])


def tables_of_pages(folder: Path) -> Iterator[LabelledSheet]:
    """Each genuine table whose rows have labels, as if it were pasted on a sheet of its own."""
    settings = Settings(detector="all", structure=False, markup=False)
    pipeline = Pipeline(settings)
    for document, labels in labelled_pages(folder, settings):
        wanted = {n: got for n, got in labels.items() if got.get("rows") and got.get("genuine", 1)}
        for table in as_tables(pipeline.tables(document, Tally()) if wanted else ()):
            if not (label := wanted.get(table.table_index)):
                continue
            if label.get("n_rows", table.n_rows) == table.n_rows and (got := _pasted(table, label)):
                yield got


def _pasted(table: Table, label: Label) -> LabelledSheet | None:
    roles = {row + 1: label["rows"].get(str(row), "D") for row in range(table.n_rows)}
    inside = [row for row, role in roles.items() if role != "N"]
    if len(inside) < 2 or table.n_cols < 2:
        return None
    sheet = Sheet(None, merges=[Area(r + 1, c, r + 1 + h, c + w) for r, c, h, w in table.spans])
    covered = {(row, column) for m in sheet.merges for row in m.rows for column in m.columns}
    covered -= {merge[:2] for merge in sheet.merges}
    for number, texts in enumerate([[table.caption or table.heading or ""], *table.cells]):
        style = Style.BOLD if roles.get(number) == "H" else 0
        cells = {at: text_cell(text, style) for at, text in enumerate(texts)}
        if row := {at: cell for at, cell in cells.items() if cell and (number, at) not in covered}:
            sheet.rows[number] = row
    area = Area(inside[0], 0, inside[-1] + 1, table.n_cols)
    return LabelledSheet(sheet, {area: roles}, roles, str(label.get("site")))
