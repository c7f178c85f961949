"""Link each data cell to its labels, from nothing but the columns that the output stores."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tablejob.core.column_values import DataCell
from tablejob.structure.columns import header_paths, path_of
from tablejob.structure.described import Described
from tablejob.structure.outline import Outline

Slot = tuple[int, int]


def data_cells(table: Described) -> Iterator[DataCell]:
    """In reading order. Empty cells are left out."""
    labels = _Labels(table)
    for row, paths, stub, section in _data_rows(table):
        for col in range(labels.first_data_column, table.n_cols):
            if table.cells[row][col] and not labels.is_label(row, col):
                found = DataCell(row, col, table.cells[row][col], [*paths[col]], [*stub], section)
                yield labels.corrected(found)


def _data_rows(table: Described) -> Iterator[tuple[int, list[list[str]], list[str], str | None]]:
    """Each row of data, with the paths of the header above it, its labels and its section."""
    roles = table.row_roles
    sections = Outline.of(table.cells.__getitem__, roles).sections
    paths = header_paths([], table.n_cols)
    header: list[list[str]] = []
    section, stub = None, [""] * (table.header_columns)
    for row, (texts, role) in enumerate(zip(table.cells, roles, strict=True)):
        if role == "H":
            header.append(texts)
        elif row in sections:
            section, stub = sections[row], [""] * len(stub)
        elif role == "D":
            if header:
                paths, header = header_paths(header, table.n_cols), []
            stub = _carried_down(stub, texts[: len(stub)])
            yield row, paths, path_of(stub), section


def _carried_down(above: Sequence[str], labels: list[str]) -> list[str]:
    """A group's label is often written only in its first row."""
    blanks = next((col for col, text in enumerate(labels) if text), 0)
    return [*above[:blanks], *labels[blanks:]]


class _Labels:
    """The labels that do not follow from roles and `header_columns` alone."""

    def __init__(self, table: Described) -> None:
        self._table = table
        self._keys = table.key_columns()
        self._linked: dict[Slot, list[Slot]] = defaultdict(list)
        for row, col, label_row, label_col in table.label_links:
            self._linked[row, col].append((label_row, label_col))
        self._labels = {label for labels in self._linked.values() for label in labels}
        self._origins = {
            (row, col): (span.row, span.col)
            for span in table.spans
            for row in range(span.row, span.row + span.rows)
            for col in range(span.col, span.col + span.cols)
        }
        self.first_data_column = table.header_columns

    def is_label(self, row: int, col: int) -> bool:
        origin = self._origins.get((row, col), (row, col))
        if self._table.kind == "entity" and origin[1] < col:  # one value, however wide
            return origin[1] >= self.first_data_column or col > self.first_data_column
        return origin in self._labels or col in self._keys

    def corrected(self, cell: DataCell) -> DataCell:
        cells, roles = self._table.cells, self._table.row_roles
        if self._keys:
            return cell._replace(row_labels=path_of([cells[cell.row][cell.col - 1]]))
        start = self._origins.get((cell.row, cell.col), (cell.row, cell.col))
        by_role: dict[str, list[str]] = {"H": [], "D": [], "N": []}
        for row, col in self._linked.get((cell.row, start[1]), ()):
            by_role[roles[row]].append(cells[row][col])
        return cell._replace(
            column_path=path_of(by_role["H"]) or cell.column_path,
            row_labels=path_of(by_role["D"]) or cell.row_labels,
            section=by_role["N"][-1] if by_role["N"] else cell.section,
        )
