"""A table's rows of data, column by column, as kinds.py and orientation.py look at them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from tablejob.structure.profile import Profile
from tablejob.structure.row_groups import EMPHASIS
from tablejob.structure.traits import SORTS, Trait

_SAMPLE = 16
_NOT_OWN = Trait.EMPTY | Trait.FROM_LEFT


class BodyColumn(NamedTuple):
    texts: tuple[str, ...]
    styles: tuple[int, ...]
    traits: tuple[int, ...]
    sorts: list[int]  # of the cells that start in this column and are not empty

    def share_with(self, traits: int) -> float:
        """Of the cells that are not empty."""
        found = [mask for mask in self.traits if mask & traits and not mask & _NOT_OWN]
        return len(found) / len(self.sorts) if self.sorts else 0.0

    @property
    def is_emphasised(self) -> bool:
        return 3 * len([1 for style in self.styles if style & EMPHASIS]) > 2 * len(self.styles)


class Body(NamedTuple):
    """The first rows of data, without blank columns, and the header row just above them."""

    columns: list[BodyColumn]
    header_texts: tuple[str, ...]
    header_traits: tuple[int, ...]

    @classmethod
    def of(cls, profile: Profile, roles: Sequence[str]) -> Self:
        data = [y for y, row in enumerate(profile.rows) if roles[row] == "D"][:_SAMPLE]
        parts = (profile.texts, profile.styles, profile.traits)
        turned = [zip(*[part[y] for y in data], strict=True) for part in parts]
        columns = [
            BodyColumn(texts, styles, traits, [m & SORTS for m in traits if not m & _NOT_OWN])
            for texts, styles, traits in zip(*turned, strict=True)
        ]
        header = [y for y in range(data[0] if data else 0) if roles[profile.rows[y]] == "H"]
        if not header:
            return cls(columns, (), ())
        return cls(columns, profile.texts[header[-1]], profile.traits[header[-1]])
