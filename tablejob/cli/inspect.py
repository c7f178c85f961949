"""`tablejob inspect`: each table of a file with its scores, verdict and structure. No Spark."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from tablejob.cli import options
from tablejob.cli.running import INCOMPLETE
from tablejob.cli.text import aligned, counted, printable
from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.errors import WORKBOOK_REASONS
from tablejob.pipeline import pipeline_for
from tablejob.pipeline.reading import find_inputs, read_input
from tablejob.settings import Settings
from tablejob.table import Table, tables_in
from tablejob.text.controls import with_controls_escaped
from tablejob.tidy.view import Tidy
from tablejob.work.extracting import extract_all
from tablejob.work.watchdog import run_watched

_MOST_COLUMNS = 8
_WIDEST_CELL = 24


@click.command("inspect")
@click.argument("file", metavar="FILE|URL")
@options.detection
@click.option("--keep", default="all", metavar="genuine|all", help="What to show.  [default: all]")
@click.option("--rows", default=5, type=click.IntRange(0), show_default=True, help="Of each table.")
@click.option("--json", "as_json", is_flag=True, help="One JSON object a table, with all columns.")
@options.configuration
def command(file: str, rows: int, as_json: bool, **flags: Any) -> int:
    """Show each table of a page, workbook or archive: verdict, records and roles. Needs no Java."""
    settings = options.settings_from(flags)
    pipeline_for(settings)
    seen: Counter[bool] = Counter()
    detectors: set[str] = set()
    tally = Tally()
    for tables, problems in _by_document(file, settings, tally):
        if tables and not as_json:
            click.secho(printable(tables[0].url or tables[0].source or ""), bold=True)
        for table in tables:
            seen[table.genuine] += 1
            detectors.add(table.detector or "")
            click.echo(_as_json(table) if as_json else "\n".join(_described(table, rows)))
        for problem in problems:
            tally.damaged |= problem.reason in WORKBOOK_REASONS and problem.record_offset is None
            place = problem.url or problem.source
            click.echo(
                printable(f"tablejob: {place}: {problem.reason}: {problem.detail}"), err=True
            )
    if not as_json:
        by = " and ".join(sorted(detectors)) or settings.detector
        click.echo(f"{counted(seen.total(), 'table')}, {seen[True]:,} genuine by {by}")
    return 0 if tally.status == "done" else INCOMPLETE


def _by_document(
    file: str, settings: Settings, tally: Tally
) -> Iterator[tuple[list[Table], list[Problem]]]:
    for item in find_inputs([file], settings)[0]:
        for found in read_input(item, settings, tally):
            if isinstance(found, Document):
                extracted = run_watched(extract_all, [found], settings)
                yield tables_in(extracted.tables), extracted.problems
            else:
                yield [], [found]


def _as_json(table: Table) -> str:
    return with_controls_escaped(json.dumps(table.to_row(), default=str, ensure_ascii=False))


def _described(table: Table, rows: int) -> Iterator[str]:
    verdict = "genuine" if table.genuine else f"rejected ({table.reason})"
    coloured = click.style(verdict, fg="green" if table.genuine else "yellow")
    place = "!".join(filter(None, (table.sheet, table.cell_range)))
    name = f"Table {table.table_index}" + (f" ({printable(place)})" if place else "")
    yield f"{name}: {table.n_rows} x {table.n_cols}, {coloured}"
    if table.title:
        yield from aligned([[f"  title: {table.title}"]])
    if table.row_roles and rows:
        yield from (f"    {line}" for line in _records(table.tidy, rows))
    if scores := ", ".join(_scores(table)):
        yield f"  {scores}"
    yield from (f"  {line}" for line in aligned([[line] for line in _structure(table)]))
    for number, line in enumerate(_lines(table.cells[:rows])):
        yield f"  {table.row_roles[number]} | {line}" if table.row_roles else f"  | {line}"
    if 0 < rows < table.n_rows:
        indent = "    " if table.row_roles else "  "
        yield f"{indent}| … {counted(table.n_rows - rows, 'more row')}"
    yield ""


def _records(tidy: Tidy, rows: int) -> list[str]:
    """The fields with their types, and each value where there is one, else the text."""
    names = [field.name for field in tidy.fields]
    types = [f"({' '.join(filter(None, (field.type, field.unit)))})" for field in tidy.fields]
    pairs = (
        zip(*record, strict=True) for record in zip(tidy.values[:rows], tidy.texts, strict=False)
    )
    return _lines([names, types, *([value or text for value, text in pair] for pair in pairs)])


def _lines(rows: list[list[str]]) -> list[str]:
    return aligned(
        [row[:_MOST_COLUMNS] + ["…"] * (len(row) > _MOST_COLUMNS) for row in rows], _WIDEST_CELL
    )


def _structure(table: Table) -> Iterator[str]:
    if table.kind:
        labels = counted(table.header_columns or 0, "header column")
        yield f"kind: {table.kind}{', sideways' if table.sideways else ''}, {labels}"
    if table.columns:
        yield f"columns: {', '.join(f'{column.name} ({column.type})' for column in table.columns)}"
    yield from (f"note: {note}" for note in table.notes or ())


def _scores(table: Table) -> Iterator[str]:
    for name in ("score", "row_ratio", "row_distance"):
        if (value := getattr(table, name)) is not None:
            yield f"{name.replace('_', ' ')} {value:.2f}"
    if table.simple_matching is not None:
        yield f"simple matching {'passes' if table.simple_matching else 'fails'}"
