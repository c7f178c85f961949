"""What each column of a table mostly holds, and how a row stands to that."""

from tablejob.core.buffers import Ints, new_ints
from tablejob.structure.profile import Profile
from tablejob.text.traits import NUMERIC, SORTS, TEXTUAL, Trait

NAMING = TEXTUAL | Trait.YEAR | Trait.DATE

_SAMPLE = 12
_NO_VALUE = Trait.EMPTY | Trait.MARK
_NOT_OWN = _NO_VALUE | Trait.FROM_LEFT | Trait.FROM_ABOVE


class ColumnSorts:
    """Judged on rows well below the top, which may be a header."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.several = Ints(profile.height)  # the rows with several cells
        self.sorts = new_ints(profile.width)  # 0 for a column with no value
        self.lowest = 0  # the last of the rows that were looked at
        self._read()

    def _read(self) -> None:
        profile, several, sorts = self._profile, self.several, Ints(_SAMPLE)
        for y in range(profile.height):
            if not profile.is_lone(y):
                several.append(y)
        first = min(several.size // 2, _SAMPLE)
        end = min(first + _SAMPLE, several.size)
        self.lowest = several.at(end - 1) if end else 0
        for x in range(profile.width):
            sorts.cut(0)
            for number in range(end - 1, first - 1, -1):  # of equally common ones the lowest wins
                traits = profile.traits_at(several.at(number), x)
                if not traits & _NO_VALUE:
                    sorts.append(Trait.WORDS if traits & TEXTUAL else traits & SORTS)
            self.sorts[x] = sorts.commonest() if sorts.size else 0

    def labels_over_figures(self, y: int, sorts: int) -> int:
        """How many cells of these sorts a row has in columns of figures; 0 if it has figures."""
        labels = 0
        for x in range(self._profile.width):
            traits = self._profile.traits_at(y, x)
            if self.sorts[x] & NUMERIC and not traits & _NO_VALUE:
                if traits & (Trait.NUMBER | self.sorts[x]):
                    return 0
                is_label = traits & (sorts if self.sorts[x] == Trait.NUMBER else Trait.WORDS) != 0
                if is_label and not traits & Trait.FROM_ABOVE:
                    labels += self._is_first_over_figures(y, x)
        return labels

    def _is_first_over_figures(self, y: int, x: int) -> bool:
        while self._profile.traits_at(y, x) & Trait.FROM_LEFT:
            x -= 1
            if self.sorts[x] & NUMERIC:
                return False
        return True

    def fitting(self, y: int) -> int:
        """How many of a row's cells hold what their columns do. 2010 is a number too."""
        count = 0
        for x in range(self._profile.width):
            traits = self._profile.traits_at(y, x)
            sort = Trait.WORDS if traits & TEXTUAL else traits & SORTS
            is_number = sort == Trait.YEAR and self.sorts[x] == Trait.NUMBER
            count += not traits & _NOT_OWN and (sort == self.sorts[x] or is_number)
        return count
