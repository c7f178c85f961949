"""Each column's header path, and a name that no other column has."""

from collections import Counter
from collections.abc import Iterable

from tablejob.core.buffers import Ints
from tablejob.core.grid import Grid
from tablejob.text.classifier import Classifier
from tablejob.text.traits import TEXTUAL, Trait

PATH_SEPARATOR = " > "
_DASHES = frozenset(("-", "–", "—", "--", "[-]", "(-)", "n/a", "N/A"))


def first_header(roles: list[str]) -> list[int]:
    """The header rows above the first row of data."""
    end = roles.index("D") if "D" in roles else len(roles)
    return [row for row in range(end) if roles[row] == "H"]


def rows_of_data(roles: list[str]) -> Ints:
    rows = Ints(len(roles))
    for row in range(len(roles)):
        if roles[row] == "D":
            rows.append(row)
    return rows


def header_paths(header: list[list[str]], n_cols: int) -> list[list[str]]:
    """For each column the texts above it, from the top down; a spanning cell counts once."""
    if len(header) == 1:
        return [[text] if text else [] for text in header[0]]
    rows = [_spread(row, header[-1]) for row in header[:-1]] + header[-1:]
    paths = [path_of([row[col] for row in rows]) for col in range(n_cols)]
    # In a row of units, a dash stands under the columns that have none.
    return [path[:-1] if len(path) > 1 and path[-1] in _DASHES else path for path in paths]


def path_of(texts: Iterable[str]) -> list[str]:
    path: list[str] = []
    for text in texts:
        if text and not (path and path[-1] == text):
            path.append(text)
    return path


def unique_names(paths: list[list[str]]) -> list[str]:
    """Names differ in more than case, since Spark and DuckDB ignore that."""
    wanted = [_name_of(paths[number], number) for number in range(len(paths))]
    taken = {name.casefold() for name in wanted}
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


def key_columns(grid: Grid, roles: list[str], kind: str, header_columns: int) -> list[int]:
    """Of an entity that is set as key, value, key, value: the columns of its keys."""
    if kind != "entity" or header_columns != 1 or grid.n_cols not in (4, 6, 8):
        return []
    rows, classifier = rows_of_data(roles), Classifier(grid.cells)
    for col in range(2, grid.n_cols, 2):
        keys = 0
        for number in range(rows.size):
            cell = grid.at(rows.at(number), col)
            # A value that reaches over the key's column is no key.
            if grid.cells.length[cell] and grid.starts_at(rows.at(number), col):
                if not classifier.traits(cell) & TEXTUAL or classifier.traits(cell) & Trait.LONG:
                    return []
                keys += 1
        if not keys:
            return []
    return list(range(0, grid.n_cols, 2))


def _name_of(path: list[str], number: int) -> str:
    if len(path) == 1:
        return _without_colon(path[0])
    return PATH_SEPARATOR.join([_without_colon(text) for text in path]) or f"column_{number + 1}"


def _without_colon(text: str) -> str:
    return text.rstrip(":： ") or text if text[-1] in ":：" else text


def _spread(row: list[str], lowest: list[str]) -> list[str]:
    """Where cells cannot be merged, as in CSV, "2024" stands over only the first of its quarters.

    It reaches over the blanks to its right as far as the labels below recur. Where none does,
    the row must have several such texts, each with a blank after it.
    """
    if all(row):
        return row
    starts = [col for col in range(len(row)) if row[col]]
    are_groups = len(starts) > 1 and all(lowest[starts[0] :]) and not row[-1]
    are_groups = are_groups and not [col for col in starts if row[col + 1]]
    uses = Counter(lowest)
    are_groups = are_groups and max(uses.values()) == 1
    spread = list(row)
    for col in range(1, len(row)):
        below = lowest[col - 1 : col + 1]
        if not row[col] and (
            are_groups or (all(below) and min(uses[below[0]], uses[below[1]]) > 1)
        ):
            spread[col] = spread[col - 1]
    return spread
