"""Sampled tables, drawn from their `cells`. Their stored markup is never even read."""

from collections.abc import Iterator, Sequence
from itertools import product

from tablejob.core.column_values import Span
from tablejob.report.survey import Excerpt
from tablejob.report.tags import Markup, link, shortened, tag
from tablejob.table import Table

_MOST_COLUMNS = 10
_LONGEST_UNWRAPPED = 24
_LONGEST_CELL = 120
_LONGEST_LINE = 160
_ROW_LOOKS = {"H": "tr.header", "N": "tr.neither"}


def gallery(excerpts: Sequence[Excerpt]) -> Markup:
    return tag("div.gallery", map(_figure, excerpts))


def legend() -> Markup:
    keys = (("header", "header row"), ("labels", "row labels"), ("neither", "title or note row"))
    return tag("span.legend", (tag(f"span.{look}", meaning) for look, meaning in keys))


def _figure(excerpt: Excerpt) -> Markup:
    table = excerpt.table
    title = table.title or table.caption or table.heading or table.page_title or table.sheet
    caption = tag(
        "figcaption",
        tag("h3", shortened(title or "Untitled", _LONGEST_LINE), dir="auto", lang=table.language),
        tag("p.badges", _badges(excerpt)),
    )
    grid = tag("table.grid", _rows(excerpt), lang=table.language, dir="auto")
    footer = tag("p.source", _source(table), tag("span.left-out", _left_out(table)))
    return tag("figure.card", caption, tag("div.scroll", grid), footer)


def _badges(excerpt: Excerpt) -> Iterator[Markup]:
    table = excerpt.table
    if not table.genuine:
        yield tag("span.warning", table.reason or "rejected")
    facts = (
        table.kind,
        f"{excerpt.n_rows:,} × {table.n_cols:,}",
        table.language,
        table.score is not None and f"score {table.score:.2f}",
        table.copies > 1 and f"{table.copies:,} copies",
        table.truncated and "page cut off",
    )
    yield from (tag("span", fact) for fact in facts if fact)


def _rows(excerpt: Excerpt) -> Iterator[Markup]:
    table = excerpt.table
    columns = range(min(table.n_cols, _MOST_COLUMNS))
    kept = zip(table.cells, table.row_roles or "D" * table.n_rows, strict=True)
    for stretch in excerpt.stretches:
        if stretch.start:
            gap = f"{excerpt.n_rows - table.n_rows:,} more rows"
            yield tag("tr.gap", tag("td", gap, colspan=len(columns), dir="ltr"))
        sizes = _cell_sizes(table.spans, stretch, columns)
        for row, (texts, role) in zip(stretch, kept, strict=False):
            labels = (table.header_columns or 0) if role == "D" else 0
            starts = (col for col in columns if (row, col) in sizes)
            cells = [_cell(texts[col], sizes[row, col], col < labels) for col in starts]
            yield tag(_ROW_LOOKS.get(role, "tr") if any(texts) else "tr", cells)


def _cell_sizes(
    spans: Sequence[Span], rows: range, columns: range
) -> dict[tuple[int, int], tuple[int, int]]:
    """For each slot of a window at which a cell starts, how many of its rows and columns show."""
    sizes = dict.fromkeys(product(rows, columns), (1, 1))
    for span in spans:
        down = range(max(span.row, rows.start), min(span.row + span.rows, rows.stop))
        across = columns[span.col : span.col + span.cols]
        covered = list(product(down, across))
        if covered and all(sizes.get(slot) == (1, 1) for slot in covered):  # spans may overlap
            for slot in covered:
                del sizes[slot]
            sizes[covered[0]] = len(down), len(across)
    return sizes


def _cell(text: str, size: tuple[int, int], is_label: bool) -> Markup:
    rows, cols = (extent if extent > 1 else None for extent in size)
    shown = (
        tag("div.prose", shortened(text, _LONGEST_CELL)) if len(text) > _LONGEST_UNWRAPPED else text
    )
    return tag("td.labels" if is_label else "td", shown, rowspan=rows, colspan=cols)


def _source(table: Table) -> Markup:
    address = table.url or table.source or ""
    place = f"{table.sheet or ''} {table.cell_range}" if table.cell_range else None
    shown = address if table.url else address.rpartition("/")[2]
    return tag(
        "span.address",
        link(address, shortened(shown, _LONGEST_LINE)),
        f" · {place or f'table {table.table_index}'}",
        title=f"table_id {table.table_id}",
    )


def _left_out(table: Table) -> str | None:
    more = table.n_cols - _MOST_COLUMNS
    return f"{more:,} more column{'s' * (more > 1)}" if more > 0 else None
