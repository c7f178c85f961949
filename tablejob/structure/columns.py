"""Each column's header path, and a name that no other column has."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

PATH_SEPARATOR = " > "


def first_header(roles: Sequence[str]) -> list[int]:
    """The header rows above the first row of data."""
    end = roles.index("D") if "D" in roles else len(roles)
    return [row for row in range(end) if roles[row] == "H"]


def header_paths(header: Sequence[Sequence[str]], n_cols: int) -> list[list[str]]:
    """For each column the texts above it, from the top down; a spanning cell counts once."""
    if not header:
        return [[] for _ in range(n_cols)]
    rows = [*(_spread(row, header[-1]) for row in header[:-1]), header[-1]]
    return list(map(path_of, zip(*rows, strict=True)))


def path_of(texts: Iterable[str]) -> list[str]:
    return [text for text, _ in groupby(filter(None, texts))]


def unique_names(paths: Iterable[Sequence[str]]) -> list[str]:
    """Names differ in more than case, since Spark and DuckDB ignore that."""
    wanted = [
        PATH_SEPARATOR.join([text.rstrip(":： ") or text for text in path]) or f"column_{number}"
        for number, path in enumerate(paths, 1)
    ]
    taken = set(map(str.casefold, wanted))
    if len(taken) == len(wanted):
        return wanted
    names = []
    uses: Counter[str] = Counter()
    for name in wanted:
        key = name.casefold()
        uses[key] += 1
        if uses[key] > 1:
            while f"{key}_{uses[key]}" in taken:
                uses[key] += 1
            name = f"{name}_{uses[key]}"
            taken.add(name.casefold())
        names.append(name)
    return names


def _spread(row: Sequence[str], lowest: Sequence[str]) -> list[str]:
    """Where cells cannot be merged, as in CSV, "2024" stands over only the first of its quarters.

    It reaches over the blanks to its right, as long as the labels below are ones that recur.
    """
    uses = Counter(lowest)
    spread = list(row)
    for col in range(1, len(row)):
        if not row[col] and all(text and uses[text] > 1 for text in lowest[col - 1 : col + 1]):
            spread[col] = spread[col - 1]
    return spread
