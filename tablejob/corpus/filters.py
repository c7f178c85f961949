"""Which tables of a corpus are wanted. `read_corpus`, `export` and `dedup` share these."""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import Field, dataclass, field, fields
from typing import Any, Self

from tablejob.core.hosts import host_named
from tablejob.corpus.stored import Corpus, lacked_columns
from tablejob.errors import UsageError
from tablejob.settings import checked, language_named, suggestion
from tablejob.storage.text_files import read_hosts

KINDS = ("relational", "entity", "matrix")

_MOST_LISTED = 100
# On the command line, each filter of hosts has a flag for names and one for files.
_ALSO_CALLED = {"hosts": "host", "exclude_host": "exclude_hosts"}


def _filter(column: str, default: Any = None, **rules: Any) -> Any:
    """The `rules` are those of a setting."""
    return field(default=default, metadata={"column": column, **rules})


def _several(column: str, read: Callable[[str], str] = str, **rules: Any) -> Any:
    """A filter of one text or more, each of which `read` brings into the column's form."""
    return _filter(column, read=read, **rules)


def _part_of_address(text: str) -> str:
    if not text.strip():  # it would be part of every address
        raise UsageError("The filter license must be part of an address, such as 'licenses/by/'.")
    return text.strip()


@dataclass(frozen=True, kw_only=True)
class Filters:
    """A table must pass every filter that is set. An unknown value passes only exclusions."""

    keep: str = _filter("genuine", "genuine", choices=("genuine", "rejected", "all"))
    kind: frozenset[str] | None = _several("kind", choices=KINDS)
    language: frozenset[str] | None = _several("language", language_named)
    text_language: frozenset[str] | None = _several("text_language", language_named)
    host: frozenset[str] | None = _several("host", host_named)
    exclude_hosts: frozenset[str] | None = _several("host", host_named)
    exclude_noai: bool = _filter("robots", False)
    license: frozenset[str] | None = _several("license", _part_of_address)
    has_header: bool = _filter("row_roles", False)
    max_empty_share: float | None = _filter("empty_share", least=0, most=1)
    exclude_boilerplate: bool = _filter("boilerplate", False)
    exclude_personal_data: bool = _filter("personal_data", False)
    min_rows: int | None = _filter("n_rows", least=0)
    max_rows: int | None = _filter("n_rows", least=0)
    min_cols: int | None = _filter("n_cols", least=0)
    max_cols: int | None = _filter("n_cols", least=0)
    min_score: float | None = _filter("score", least=0, most=1)
    max_score: float | None = _filter("score", least=0, most=1)
    limit: int | None = field(default=None, metadata={"least": 0})

    @classmethod
    def of(cls, **given: Any) -> Self:
        """Filters from a user's values, checked. None sets no filter."""
        known = {item.name: item for item in fields(cls)}
        values: dict[str, Any] = {}
        for name, value in given.items():
            if not (item := known.get(_ALSO_CALLED.get(name, name))):
                raise UsageError(f"There is no filter {name!r}{suggestion(name, known)}.")
            if value is not None and "read" in item.metadata:
                values[item.name] = _texts(item, value).union(values.get(item.name, ()))
            elif value is not None:
                values[item.name] = _single(item, value)
        for measure in ("rows", "cols", "score"):
            least, most = f"min_{measure}", f"max_{measure}"
            if least in values and most in values and values[least] > values[most]:
                raise UsageError(f"No table can pass: {least} is greater than {most}.")
        return cls(**values)

    def check_against(self, corpus: Corpus) -> None:
        """Refuse a filter that would pass everything, or nothing, for want of its column."""
        address, lacked = corpus.store.address, lacked_columns(corpus.metrics)
        for name, column in self.columns.items():
            is_structure = column in ("kind", "row_roles")
            if is_structure and corpus.metrics["settings"].get("structure") is False:
                raise UsageError(
                    f"{address} was made with --no-structure, so its tables have no {column}."
                )
            if column in lacked:
                raise UsageError(
                    f"The filter {name} needs the column {column}, which tables in {address} were "
                    "written without, and which only their pages can tell; extract them again."
                )

    @property
    def columns(self) -> dict[str, str]:
        """Each filter that leaves tables out, with the column that it looks at."""
        in_force = {*self._changed(), "keep"} - {"limit", "keep" if self.keep == "all" else ""}
        return {it.name: it.metadata["column"] for it in fields(self) if it.name in in_force}

    def described(self) -> dict[str, Any]:
        """The filters that are set, for JSON. A long list of hosts is only counted."""
        return {
            k: _listed(v) if isinstance(v, frozenset) else v for k, v in self._changed().items()
        }

    def _changed(self) -> dict[str, Any]:
        return {name: v for name, v in vars(self).items() if v != getattr(Filters, name)}


def _single(item: Field[Any], value: Any) -> Any:
    if item.type is bool and value in (0, 1):
        value = bool(value)
    value = checked(f"The filter {item.name}", item.type, item.metadata, value)
    return min(value, sys.maxsize) if type(value) is int else value


def _texts(item: Field[Any], given: Any) -> frozenset[str]:
    if item.metadata["column"] == "host":
        given = _hosts_in(item.name, given)
    values = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    texts = (str(value) if isinstance(value, str) else value for value in values)  # NumPy's too
    read, what = item.metadata["read"], f"The filter {item.name}"
    return frozenset(read(checked(what, str, item.metadata, text)) for text in texts)


def _hosts_in(name: str, given: Any) -> Any:
    # A file's name, taken for a host, would silently exclude nothing.
    if isinstance(given, str) and os.path.isfile(given):  # noqa: PTH113
        raise UsageError(
            f"The filter {name} must be a list of hosts, or a Path for a file of them, "
            f"not {given!r}."
        )
    return read_hosts(given) if isinstance(given, os.PathLike) else given


def _listed(values: frozenset[str]) -> list[str] | str:
    return sorted(values) if len(values) <= _MOST_LISTED else f"a list of {len(values):,}"
