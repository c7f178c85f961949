"""Where the header starts and ends, in the cases that are sure and that labelled tables lack."""

from tablejob.core.buffers import Ints
from tablejob.core.style import EMPHASIS, Style
from tablejob.structure.column_sorts import NAMING, ColumnSorts
from tablejob.structure.profile import Profile
from tablejob.text.traits import TEXTUAL, Trait

_NOT_OWN = Trait.EMPTY | Trait.FROM_LEFT
_NO_NAME = Trait.LONG | Trait.COLON
_ROWS_COMPARED = 12


class HeaderRules:
    """`roles` has one for each row of the grid, and is corrected in place."""

    def __init__(self, profile: Profile, roles: list[str]) -> None:
        self._profile = profile
        self._roles = roles
        self._columns = ColumnSorts(profile)
        self._several: Ints = self._columns.several

    def apply(self) -> None:
        if self._several.size < 2:
            return
        top = self._several.at(0)
        if not self._is(top, "H") and self._opens_table(top):
            self._set(top, "H")
        elif self._is(top, "H") and self._holds_amount(top):
            self._end_header(top)
        if self._is(top, "H"):
            self._settle_depth()
        elif top and self._is(top, "D"):
            self._take_lone_labels(top)

    def _is(self, y: int, role: str) -> bool:
        return self._roles[self._profile.rows.at(y)] == role

    def _set(self, y: int, role: str) -> None:
        self._roles[self._profile.rows.at(y)] = role

    def _opens_table(self, top: int) -> bool:
        """Whether the first row of several cells is a header after all."""
        if self._has_blank_corner():
            return True
        if not self._is(top, "D") or (top and self._is(top - 1, "H")):
            return False
        if self._columns.labels_over_figures(top, NAMING | Trait.QUANTITY) > 1:
            return not self._is_keyed(top) and self._has_only_figures_below(top)
        return not self._is(self._several.at(1), "H") and self._gives_no_sign(top)

    def _has_blank_corner(self) -> bool:
        """Whether the first row alone lacks a label: then it holds labels, even if numbers."""
        profile = self._profile
        if profile.width < 3 or profile.key_at(0, 0):
            return False
        for x in range(1, profile.width):
            if not profile.key_at(0, x):
                return False
        for y in range(1, profile.height):
            if not profile.key_at(y, 0):
                return False
        return profile.distinct_texts(0, 1) > 1

    def _holds_amount(self, y: int) -> bool:
        """Whether a number follows a sign in a cell of its own, in a row without emphasis."""
        profile = self._profile
        if not profile.key_at(y, 0) or profile.style_at(y, profile.width - 1) & EMPHASIS:
            return False
        for x in range(2, profile.width):
            if profile.traits_at(y, x) & Trait.NUMBER and profile.is_currency(y, x - 1):
                return True
        return False

    def _is_keyed(self, y: int) -> bool:
        """Whether a row is set as the name of an attribute and its values."""
        profile = self._profile
        gained = profile.style_at(y, 0) & ~profile.style_at(y, profile.width - 1)
        return bool(gained & EMPHASIS or profile.traits_at(y, 0) & Trait.COLON)

    def _has_only_figures_below(self, top: int) -> bool:
        """Labels may go on for some rows, but do not come back."""
        has_begun = False
        for number in range(1, min(self._several.size, _ROWS_COMPARED)):
            y = self._several.at(number)
            has_labels = self._columns.labels_over_figures(y, NAMING) > 0
            if has_labels and has_begun and not self._is(y, "H"):
                return False
            has_begun = has_begun or not has_labels
        return has_begun

    def _gives_no_sign(self, top: int) -> bool:
        """Whether a row of words stands over more of the same, with nothing to tell them apart."""
        profile = self._profile
        if profile.distinct_texts(top, 0) < profile.width or self._is_keyed(top):
            return False
        keys, rows = 0, min(self._several.size, _ROWS_COMPARED)
        for x in range(profile.width):
            traits = profile.traits_at(top, x)
            if not traits & Trait.WORDS or traits & (_NO_NAME | Trait.WIDE | Trait.TALL):
                return False
            if profile.style_at(top, x) & (Style.LINK | Style.IMAGE):
                return False
            for number in range(1, rows):
                y = self._several.at(number)
                below = profile.traits_at(y, x)
                if profile.key_at(y, x) == profile.key_at(top, x) or below & _NO_NAME:
                    return False
                if not below & (Trait.WORDS | Trait.EMPTY):
                    return False
                keys += not x and below & Trait.LABEL != 0
        return rows > 3 and 4 * keys < rows

    def _settle_depth(self) -> None:
        """The header goes on as long as it leaves columns to be told apart, and no further."""
        for number in range(1, self._several.size - 1):
            above, y = self._several.at(number - 1), self._several.at(number)
            if self._is(y, "H"):
                if number == 1 and self._is_record_under(above, y):
                    self._end_header(y)
                    return
            elif self._subdivides(above, y) and self._columns.labels_over_figures(y, NAMING) > 1:
                self._set(y, "H")
            else:
                return

    def _end_header(self, y: int) -> None:
        while y < self._profile.height and self._is(y, "H"):
            self._set(y, "D")
            y += 1

    def _subdivides(self, above: int, y: int) -> bool:
        """Whether a row has a cell where the one above has no name for that column alone."""
        profile = self._profile
        for x in range(1, profile.width):
            if not profile.traits_at(y, x) & (_NOT_OWN | Trait.FROM_ABOVE):
                key = profile.key_at(above, x)
                if not key:
                    return True
                for left in range(x):
                    if (
                        profile.key_at(above, left) == key
                        and not profile.traits_at(y, left) & _NOT_OWN
                    ):
                        return True
        return False

    def _is_record_under(self, header: int, y: int) -> bool:
        """Whether the header is whole without this row, which looks and reads as the data do."""
        profile, lowest = self._profile, self._columns.lowest
        for x in range(profile.width):
            if profile.traits_at(header, x) & (Trait.EMPTY | Trait.WIDE | Trait.TALL):
                return False
            if (profile.style_at(y, x) ^ profile.style_at(lowest, x)) & ~Style.STORED_NUMBER:
                return False
            is_unit = profile.cells.traits[profile.cell(y, x)] & Trait.BRACKETED != 0
            if is_unit or profile.key_at(y, x) == profile.key_at(header, x):
                return False
        is_whole = profile.distinct_texts(header, 0) == profile.width
        return is_whole and 2 * self._columns.fitting(y) > profile.width

    def _take_lone_labels(self, top: int) -> None:
        """Over one column of figures, the header has one cell a row."""
        profile, y = self._profile, top - 1
        while y >= 0 and not profile.key_at(y, 0) and self._columns.labels_over_figures(y, NAMING):
            traits = profile.first_own_traits(y)
            if not (traits & TEXTUAL and profile.cells.traits[self._own_cell(y)] & Trait.BRACKETED):
                self._set(y, "H")
            y -= 1

    def _own_cell(self, y: int) -> int:
        x = 0
        while not self._profile.key_at(y, x):
            x += 1
        return self._profile.cell(y, x)
