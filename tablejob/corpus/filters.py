"""Which tables of a corpus are wanted. `read_corpus`, `export` and `dedup` share these."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, Self

import pyarrow as pa
import pyarrow.compute as pc

from tablejob.corpus.hosts import host_named, is_among, read_hosts
from tablejob.corpus.stored import Corpus
from tablejob.errors import UsageError
from tablejob.settings import suggestion
from tablejob.text.language import language_code

KINDS = ("relational", "entity", "matrix")

# The column that each filter looks at. `genuine` is always read.
_COLUMNS = {
    "kind": "kind",
    "language": "language",
    **dict.fromkeys(("host", "exclude_hosts"), "host"),
    "exclude_noai": "robots",
    **dict.fromkeys(("min_rows", "max_rows"), "n_rows"),
    **dict.fromkeys(("min_cols", "max_cols"), "n_cols"),
    **dict.fromkeys(("min_score", "max_score"), "score"),
}
_NOAI = r"(?i)\bnoai\b"
_MOST_LISTED = 100


@dataclass(frozen=True, kw_only=True)
class Filters:
    """A table must pass every filter that is set. An unknown value passes only exclusions."""

    keep: str = "genuine"
    kind: frozenset[str] | None = None
    language: frozenset[str] | None = None
    host: frozenset[str] | None = None
    exclude_hosts: frozenset[str] | None = None
    exclude_noai: bool = False
    min_rows: int | None = None
    max_rows: int | None = None
    min_cols: int | None = None
    max_cols: int | None = None
    min_score: float | None = None
    max_score: float | None = None
    limit: int | None = None

    @classmethod
    def of(cls, **given: Any) -> Self:
        """Filters from a user's values, checked. None sets no filter."""
        for name in given.keys() - _READERS.keys():
            raise UsageError(f"There is no filter {name!r}{suggestion(name, _READERS)}.")
        values = {
            name: _READERS[name](name, value) for name, value in given.items() if value is not None
        }
        for measure in ("rows", "cols", "score"):
            least, most = f"min_{measure}", f"max_{measure}"
            if least in values and most in values and values[least] > values[most]:
                raise UsageError(f"No table can pass: {least} is greater than {most}.")
        return cls(**values)

    def check_against(self, corpus: Corpus) -> None:
        if self.kind is not None and corpus.metrics["settings"].get("structure") is False:
            raise UsageError(
                f"{corpus.store.address} was made with --no-structure, so its tables have no kind."
            )

    @property
    def columns(self) -> list[str]:
        """Only what the filters that are set need, since a reader fetches no more than that."""
        is_set = (name for name in _COLUMNS if getattr(self, name) is not getattr(Filters, name))
        return sorted({"genuine", *(_COLUMNS[name] for name in is_set)})

    def passing(self, tables: pa.Table) -> pa.ChunkedArray:
        """For each row, whether it passes all but `limit`. Needs `columns`."""
        everything = pa.chunked_array([pa.repeat(True, tables.num_rows)])
        return reduce(pc.and_, self._tests(tables), everything).fill_null(False)

    def described(self) -> dict[str, Any]:
        """The filters that are set, for JSON. A long list of hosts is only counted."""
        changed = {name: v for name, v in vars(self).items() if v != getattr(Filters, name)}
        return {name: _listed(v) if isinstance(v, frozenset) else v for name, v in changed.items()}

    def _tests(self, tables: pa.Table) -> Iterator[pa.ChunkedArray]:
        if self.keep != "all":
            yield pc.equal(tables["genuine"], self.keep == "genuine")
        for column, wanted in (("kind", self.kind), ("language", self.language)):
            if wanted is not None:
                yield _is_in(tables[column], list(wanted))
        if self.host is not None:
            yield _on_hosts(tables["host"], self.host)
        if self.exclude_hosts:
            yield pc.invert(_on_hosts(tables["host"], self.exclude_hosts))
        if self.exclude_noai:
            yield pc.invert(pc.match_substring_regex(tables["robots"].fill_null(""), _NOAI))
        for column, least, most in (
            ("n_rows", self.min_rows, self.max_rows),
            ("n_cols", self.min_cols, self.max_cols),
            ("score", self.min_score, self.max_score),
        ):
            if least is not None:
                yield pc.greater_equal(tables[column], float(least))
            if most is not None:
                yield pc.less_equal(tables[column], float(most))


def _is_in(column: pa.ChunkedArray, values: Sequence[str]) -> pa.ChunkedArray:
    return pc.is_in(column, pa.array(values, pa.string()))


def _on_hosts(column: pa.ChunkedArray, hosts: frozenset[str]) -> pa.ChunkedArray:
    return _is_in(column, [host for host in column.unique().to_pylist() if is_among(host, hosts)])


def _listed(values: frozenset[str]) -> list[str] | str:
    return sorted(values) if len(values) <= _MOST_LISTED else f"a list of {len(values):,}"


def _expect(is_right: bool, name: str, expected: str, value: Any) -> Any:
    if not is_right:
        raise UsageError(f"The filter {name} must be {expected}, not {value!r}.")
    return value


def _one_of(*choices: Any) -> Callable[[str, Any], Any]:
    return lambda name, v: _expect(v in choices, name, " or ".join(map(repr, choices)), v)


def _one_or_more(read: Callable[[str, str], str]) -> Callable[[str, Any], frozenset[str]]:
    def read_all(name: str, given: Any) -> frozenset[str]:
        values = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        return frozenset(
            read(name, _expect(isinstance(value, str), name, "text or a list of texts", value))
            for value in values
        )

    return read_all


def _hosts(name: str, given: Any) -> frozenset[str]:
    # A file's name, taken for a host, would silently exclude nothing.
    is_file_name = isinstance(given, str) and os.path.isfile(given)  # noqa: PTH113
    _expect(not is_file_name, name, "a list of hosts, or a Path for a file of them", given)
    hosts = read_hosts(Path(given)) if isinstance(given, os.PathLike) else given
    return _one_or_more(lambda _, host: host_named(host))(name, hosts)


def _language(name: str, tag: str) -> str:
    code = language_code(tag)
    _expect(code is not None, name, "a code such as 'en'", tag)
    return code or ""


def _count(name: str, value: Any) -> int:
    is_whole = hasattr(value, "__index__") and not isinstance(value, bool)
    _expect(is_whole and value >= 0, name, "a whole number from 0", value)
    return min(int(value), sys.maxsize)


def _score(name: str, value: Any) -> float:
    is_score = isinstance(value, int | float) and 0 <= value <= 1
    return float(_expect(is_score, name, "a number from 0 to 1", value))


_READERS: dict[str, Callable[[str, Any], Any]] = {
    "keep": _one_of("genuine", "rejected", "all"),
    "kind": _one_or_more(_one_of(*KINDS)),
    "language": _one_or_more(_language),
    **dict.fromkeys(("host", "exclude_hosts"), _hosts),
    "exclude_noai": _one_of(True, False),
    **dict.fromkeys(("min_rows", "max_rows", "min_cols", "max_cols", "limit"), _count),
    **dict.fromkeys(("min_score", "max_score"), _score),
}
