"""A grid with each cell's clean text. What recurs down a column tells what is only furniture."""

from tablejob.core.buffers import Ints
from tablejob.core.cells import Cells
from tablejob.core.grid import Grid
from tablejob.core.style import Stretch, Style
from tablejob.text.classifier import Classifier
from tablejob.text.cleaning import TextPiece, clean_text, pieces_of
from tablejob.text.icon_names import yes_or_no
from tablejob.text.traits import Trait

_HEADER_ROWS = 3
_PICTURES = (".gif", ".png", ".jpg", ".jpeg", ".svg", ".webp")
_COLON_MARKS = ":： \n"


def cleaned(grid: Grid) -> Grid:
    """The grid itself if all its texts are clean."""
    classifier = Classifier(grid.cells)
    replaced: dict[int, int] = {}
    for col in range(grid.n_cols):
        if _needs_cleaning(grid, classifier, col):
            _Column(grid, classifier, col).clean(replaced)
    if not replaced:
        return grid
    clean = grid.copy()
    for slot in range(grid.n_rows * grid.n_cols):
        clean.slots[slot] = replaced.get(grid.slots[slot], grid.slots[slot])
    return clean


class _Column:
    def __init__(self, grid: Grid, classifier: Classifier, col: int) -> None:
        self._grid = grid
        self._classifier = classifier
        self._cells: Cells = grid.cells
        self._col = col
        self._own = Ints(grid.n_rows)  # the cells that start in it

    def clean(self, replaced: dict[int, int]) -> None:
        cells, pieces = self._cells, self._read()
        recurring, has_powers = self._recurring(pieces), self._has_powers(pieces)
        label = self._repeated_label()
        for number in range(self._own.size):
            cell = self._own.at(number)
            text = written = cells.lines_of(cell) if cell in pieces or label else ""
            if cell in pieces:
                text = clean_text(pieces[cell], recurring, has_powers)
            if label and _leading_text(cells, cell) == label:
                text = text.removeprefix(label).lstrip(_COLON_MARKS) or text
            if cell in cells.labels:
                written = cells.lines_of(cell)
                text = self._said_by_icon(cell, text if cell in pieces else written)
            if text != written:
                replaced[cell] = cells.add_changed(cell, text)

    def _read(self) -> dict[int, list[TextPiece]]:
        grid, pieces = self._grid, {}
        for row in range(grid.n_rows):
            cell = grid.at(row, self._col)
            if (
                cell
                and grid.starts_at(row, self._col)
                and not (row and grid.at(row - 1, self._col) == cell)
            ):
                self._own.append(cell)
                if _is_marked(self._cells, self._classifier, cell):
                    pieces[cell] = pieces_of(self._cells, cell)
        return pieces

    def _recurring(self, pieces: dict[int, list[TextPiece]]) -> set[str]:
        """Of the texts of buttons and for screen readers, those that come again or are headers."""
        seen: set[str] = set()
        recurring: set[str] = set()
        for kind, text in [piece for some in pieces.values() for piece in some]:
            if kind in (Stretch.SPOKEN, Stretch.BUTTON):
                if text in seen or (kind == Stretch.SPOKEN and self._is_header(text)):
                    recurring.add(text)
                seen.add(text)
        # The hints that a header has for screen readers stand once in each column.
        for number in range(min(self._own.size, _HEADER_ROWS)):
            if self._cells.style[self._own.at(number)] & Style.TH:
                own = pieces.get(self._own.at(number), [])
                recurring.update([text for kind, text in own if kind == Stretch.SPOKEN])
        return recurring

    def _has_powers(self, pieces: dict[int, list[TextPiece]]) -> bool:
        """Whether every number of the column has a raised digit: footnotes are seldom so many."""
        bare = powers = 0
        for number in range(self._own.size):
            own = pieces.get(self._own.at(number), [])
            if len(own) == 2 and own[1].kind == Stretch.RAISED and own[1].text.isdigit():
                powers += own[0].text[-1].isdigit()
            else:
                bare += self._classifier.traits(self._own.at(number)) & Trait.NUMBER != 0
        return powers > 1 and not bare

    def _repeated_label(self) -> str:
        """The header, if most cells below start with an element that repeats it."""
        labelled, label = 0, _leading_text(self._cells, self._own.last()) if self._own.size else ""
        if not label or not self._is_header(label):
            return ""
        for number in range(self._own.size):
            labelled += _leading_text(self._cells, self._own.at(number)) == label
        return label if 2 * labelled >= self._own.size else ""

    def _is_header(self, text: str) -> bool:
        rows = range(min(self._grid.n_rows, _HEADER_ROWS))
        above = [self._cells.text_of(self._grid.at(row, self._col)) for row in rows]
        return text.strip(_COLON_MARKS) in [header.strip(_COLON_MARKS) for header in above]

    def _said_by_icon(self, cell: int, text: str) -> str:
        """`text` is the `alt` of its pictures, where some pages give only the name of the file."""
        said = "" if text.lower().endswith(_PICTURES) else text
        return yes_or_no(text) or said or self._cells.labels[cell]


def _needs_cleaning(grid: Grid, classifier: Classifier, col: int) -> bool:
    cells, leading = grid.cells, 0
    for row in range(grid.n_rows):
        cell = grid.at(row, col)
        if _is_marked(cells, classifier, cell) or (cells.labels and cell in cells.labels):
            return True
        leading += cells.stretches_end[cell] > cells.stretches_start(cell)
    return 2 * leading >= grid.n_rows > 1


def _is_marked(cells: Cells, classifier: Classifier, cell: int) -> bool:
    for at in range(cells.stretches_start(cell), cells.stretches_end[cell], 3):
        if cells.stretches.at(at) != Stretch.LEADING:
            return True
    return classifier.traits(cell) & Trait.UNCLEAN != 0


def _leading_text(cells: Cells, cell: int) -> str:
    """Of the element that a cell starts with, if more follows."""
    for at in range(cells.stretches_start(cell), cells.stretches_end[cell], 3):
        if (
            cells.stretches.at(at) == Stretch.LEADING
            and cells.stretches.at(at + 2) < cells.end[cell]
        ):
            text = cells.text.decoded(cells.start[cell], cells.stretches.at(at + 2))
            return text.strip(_COLON_MARKS)
    return ""
