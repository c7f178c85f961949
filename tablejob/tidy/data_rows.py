"""The rows of data, each with the section and the header that it stands under."""

from tablejob.core.buffers import Ints
from tablejob.core.grid import Grid
from tablejob.structure.columns import header_paths
from tablejob.structure.describe import Structure
from tablejob.text.classifier import Classifier
from tablejob.text.traits import TEXTUAL, Trait


class DataRows:
    """`sections` has a cell for each of `rows`, or 0; `headers` its place in `paths`."""

    def __init__(self, structure: Structure) -> None:
        self._grid: Grid = structure.grid
        self._classifier: Classifier = structure.values.classifier
        self.rows, self.sections = Ints(structure.grid.n_rows), Ints(structure.grid.n_rows)
        self.headers = Ints(structure.grid.n_rows)
        self.paths: list[list[list[str]]] = []  # of the grid's columns, under each header
        self._known: dict[tuple[tuple[str, ...], ...], int] = {}
        self._read(structure)

    def under(self, header: int) -> Ints:
        """The places in `rows`."""
        places = Ints()
        for place in range(self.rows.size):
            if self.headers.data[place] == header:
                places.append(place)
        return places

    def _read(self, structure: Structure) -> None:
        grid, roles, headings = self._grid, structure.row_roles, structure.outline.sections
        waiting: list[list[str]] = []  # the header rows since the last row of data
        section = header = 0
        is_new_section = False
        last = len(roles) - 1
        while last > 0 and roles[last] != "D":
            last -= 1
        self.paths.append([column.path for column in structure.columns])
        for row in range(last + 1 if roles else 0):
            role = roles[row]
            heading = self._heading_in(row, role) if role != "N" and row < last else 0
            if heading or (role == "N" and row in headings):
                section, is_new_section = heading or grid.cells.add_text(headings[row]), True
            elif role == "H" and self.rows.size:
                waiting.append(grid.row_texts(row))
            elif role == "D" and not grid.is_blank(row):
                if waiting:
                    before, header, waiting = header, self._number_of(waiting), []
                    section = section if is_new_section or header == before else 0
                self.rows.append(row)
                self.sections.append(section)
                self.headers.append(header)
                is_new_section = False

    def _heading_in(self, row: int, role: str) -> int:
        """The one text of a row, if that is a heading whatever its role; else 0."""
        grid, lone = self._grid, 0
        if grid.n_cols < 2 or (role == "H" and not self.rows.size):
            return 0
        for col in range(grid.n_cols):
            cell = grid.at(row, col)
            if grid.cells.length[cell] and cell != lone:
                if lone:
                    return 0
                lone = cell
        traits = self._classifier.traits(lone)
        if not lone or traits & Trait.SENTENCE or (row and grid.at(row - 1, 0) == lone):
            return 0
        is_banner = grid.at(row, 0) == grid.at(row, grid.n_cols - 1) == lone and grid.n_cols > 2
        leads_in = traits & Trait.COLON != 0 and grid.at(row, 0) == lone and grid.n_cols > 2
        return lone if role == "H" or (traits & TEXTUAL and (is_banner or leads_in)) else 0

    def _number_of(self, header: list[list[str]]) -> int:
        paths = header_paths(header, self._grid.n_cols)
        if not self._known:
            self._known[_key_of(self.paths[0])] = 0
        number = self._known.setdefault(_key_of(paths), len(self.paths))
        if number == len(self.paths):
            self.paths.append(paths)
        return number


def _key_of(paths: list[list[str]]) -> tuple[tuple[str, ...], ...]:
    return tuple([tuple(path) for path in paths])
