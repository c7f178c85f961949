"""What the filters make of each table: it passes, it fails, or only a null keeps it out."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from tablejob.core.hosts import is_among
from tablejob.corpus.filters import Filters
from tablejob.corpus.tables_file import RowGroup
from tablejob.corpus.worked_out import FROM_THE_ROW, completed
from tablejob.settings import UNKNOWN_LANGUAGE

Column: TypeAlias = pa.ChunkedArray

# Any other outcome has a bit for each filter that met a null, by its position in `_TESTS`.
PASSES, FAILS = 0, -1

_NOAI = r"(?i)\bnoai\b"


def outcomes_in(group: RowGroup, filters: Filters, tables: pa.Table) -> NDArray[np.int32]:
    """For each row, by all filters but `limit`. `tables` has the group's `columns_for` them."""
    outcomes = outcomes_of(tables, filters, without=FROM_THE_ROW)
    if not set(filters.columns.values()).isdisjoint(FROM_THE_ROW):
        # Working a signal out takes long, so it is spared for tables that have failed already.
        rows = np.flatnonzero(outcomes != FAILS)
        outcomes[rows] = outcomes_of(completed(group, rows, tables.take(rows)), filters)
    return outcomes


def columns_for(filters: Filters) -> list[str]:
    """Only what the filters that are set need, since a reader fetches no more than that."""
    beside = ["sideways"] if filters.has_header else []
    return sorted({"genuine", *filters.columns.values(), *beside})


def outcomes_of(
    tables: pa.Table, filters: Filters, without: Iterable[str] = ()
) -> NDArray[np.int32]:
    """Of rows that have `columns_for(filters)`. Filters on the columns `without` are left out."""
    nulls, fails = np.zeros(tables.num_rows, np.int32), np.zeros(tables.num_rows, bool)
    for name, column in filters.columns.items():
        if column not in without and tables.num_rows:
            answers = _TESTS[name](tables[column], getattr(filters, name))
            if name == "has_header":  # a sideways table has its header at the left
                answers = pc.or_kleene(answers, tables["sideways"].fill_null(False))
            fails |= ~np.asarray(answers.fill_null(True))
            nulls[np.asarray(answers.is_null())] |= 1 << list(_TESTS).index(name)
    nulls[fails] = FAILS
    return nulls


def left_out_for_null(outcomes: Mapping[int, int]) -> dict[str, int]:
    """From the number of tables with each outcome, those that each filter left out for a null."""
    counts: Counter[str] = Counter()
    for outcome, count in outcomes.items():
        for bit, name in enumerate(_TESTS if outcome != FAILS else ()):
            counts[name] += count * (outcome >> bit & 1)
    return dict(+counts)


def null_warnings(left_out: Mapping[str, int]) -> list[str]:
    def warning(name: str, count: int) -> str:
        tables = "1 table that has" if count == 1 else f"{count:,} tables that have"
        column = Filters.__dataclass_fields__[name].metadata["column"]
        remedy = (
            f"; add {UNKNOWN_LANGUAGE!r} to keep such tables" if column.endswith("language") else ""
        )
        return f"The filter {name} left out {tables} no {column}{remedy}."

    return [warning(*item) for item in left_out.items()]


def _where_known(column: Column, answers: Any) -> Column:
    return pc.if_else(column.is_valid(), answers, pa.scalar(None, pa.bool_()))


def _is_in(column: Column, values: Iterable[str]) -> Column:
    return _where_known(column, pc.is_in(column, pa.array(list(values), pa.string())))


def _in_languages(column: Column, languages: frozenset[str]) -> Column:
    keeps_null = UNKNOWN_LANGUAGE in languages
    return _is_in(column.fill_null(UNKNOWN_LANGUAGE) if keeps_null else column, languages)


def _on_hosts(column: Column, hosts: frozenset[str]) -> Column:
    return _is_in(column, (host for host in column.unique().to_pylist() if is_among(host, hosts)))


def _has_part(column: Column, parts: frozenset[str]) -> Column:
    found = (pc.match_substring(column, part, ignore_case=True) for part in parts)
    return reduce(pc.or_, found, _is_in(column, ()))


def _has_header_row(column: Column, _: bool) -> Column:
    roles, found = column.combine_chunks(), np.zeros(len(column), bool)
    found[pc.list_parent_indices(roles).filter(pc.equal(roles.flatten(), "H"))] = True
    return _where_known(column, found)


def _compared(compare: Callable[..., Column], column: Column, bound: float) -> Column:
    return compare(column, float(bound))


def _unless(found: Column) -> Column:
    return pc.invert(found.fill_null(False))


_TESTS: dict[str, Callable[[Column, Any], Column]] = {
    "keep": lambda genuine, keep: pc.equal(genuine, keep == "genuine"),
    "kind": _is_in,
    "language": _in_languages,
    "text_language": _in_languages,
    "host": _on_hosts,
    "exclude_hosts": lambda column, hosts: _unless(_on_hosts(column, hosts)),
    "exclude_noai": lambda robots, _: _unless(pc.match_substring_regex(robots, _NOAI)),
    "license": _has_part,
    "has_header": _has_header_row,
    "exclude_boilerplate": lambda reasons, _: reasons.is_null(),
    "exclude_personal_data": lambda sorts, _: pc.equal(pc.list_value_length(sorts), 0),
    **dict.fromkeys(("min_rows", "min_cols", "min_score"), partial(_compared, pc.greater_equal)),
    **dict.fromkeys(
        ("max_rows", "max_cols", "max_score", "max_empty_share"), partial(_compared, pc.less_equal)
    ),
}
