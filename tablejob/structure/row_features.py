"""The features from which a CRF tells each row's role. They know no site and no file format."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from itertools import takewhile
from operator import or_

from tablejob.core.cell import Cell
from tablejob.structure import row_groups as groups
from tablejob.structure.binning import commonest, share
from tablejob.structure.crf import Item
from tablejob.structure.first_row import first_row_features
from tablejob.structure.profile import Profile
from tablejob.structure.traits import NUMERIC, TEXTUAL, Trait
from tablejob.table import Span

_SAMPLE = 12  # rows that stand for the table's body
_ROUTINE: Item = (frozenset(["routine"]),)


def row_features(slots: Sequence[Sequence[Cell]], spans: Sequence[Span]) -> list[Item]:
    """An item for `Crf` for each row of a rectangular grid; that of a blank row is empty.

    A spanning cell stands in every slot that it covers, and `spans` count from the grid's own top
    left slot. To add features to a row that is not blank: `(*item, frozenset(names))`.
    """
    return features_of(Profile.of(slots, spans))


def features_of(profile: Profile) -> list[Item]:
    items: list[Item] = [()] * profile.n_rows
    if profile.rows:
        rows = _Rows(profile)
        for y, number in enumerate(profile.rows):
            items[number] = _ROUTINE if rows.is_routine(y) else rows.item(y)
    return items


def is_form(profile: Profile) -> bool:
    """Whether labels stand all over the table, as on a form: its body has merged cells here and
    there, or is set as key, value, key, value."""
    rows = [traits for traits in profile.traits[2:] if not groups.content(traits).is_lone]
    merged = [row for row in rows if not row[0] & Trait.TOTAL and reduce(or_, row) & Trait.WIDE]
    if 6 * len(merged) > len(rows):
        return True
    if len(profile.columns) not in (4, 6) or not rows:
        return False
    worded = [sum(1 for mask in column if mask & TEXTUAL) for column in zip(*rows, strict=True)]
    # Keys are words in every row; the values of different attributes are of mixed sorts.
    return min(worded[::2]) > 0.7 * len(rows) and any(0 < n < len(rows) for n in worded[1::2])


def _has_no_figures(content: groups.Content) -> bool:
    return not any(sort & NUMERIC for sort in content.sorts)


class _Rows:
    """The rows that are not blank, and what is usual among them."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._contents = contents = list(map(groups.content, profile.traits))
        self._count = len(contents)
        several = [y for y, content in enumerate(contents) if not content.is_lone] or [0]
        self._top = several[0]  # the first row with several cells: the header, if any is
        self._top_texts = set(profile.texts[self._top]) - {""}
        self._below = several[1 : _SAMPLE + 1]
        body = several[(len(several) + 2) // 3 :][:_SAMPLE] or several
        self._sorts = _usual_sorts(tuple([contents[y].sorts for y in body]))
        self._gist = commonest([contents[y].gist for y in body])
        self._styles = commonest([profile.styles[y] for y in body])
        self._dresses = list(map(hash, zip(profile.styles, profile.looks, strict=True)))
        self._alike = Counter(self._dresses)
        self._width = min(len(profile.columns), 4)

    def is_routine(self, y: int) -> bool:
        """Whether a row lies deep in the body and is like most: then nothing else is worked out."""
        return (
            self._top + 1 < y < self._count - 1
            and self._contents[y].gist == self._gist
            and self._profile.styles[y] == self._styles
            and 4 * self._alike[self._dresses[y]] > self._count
            and self._profile.rows[y - 1] + 1 == self._profile.rows[y]
            and self._contents[y - 1].gist == self._gist
            and 2 * len(self._top_texts.intersection(self._profile.texts[y])) < len(self._top_texts)
        )

    def item(self, y: int) -> Item:
        own, top = self._contents[y], self._top
        zone = "above" if y < top else "top" if y == top else "second" if y == top + 1 else "below"
        before = self._contents[y - 1] if y else groups.EDGE
        after = self._contents[y + 1] if y + 1 < self._count else groups.EDGE
        item = (
            own.features,
            groups.style(zone, self._profile.styles[y], self._styles),
            groups.contrast("usual", zone, own.sorts, self._sorts),
            groups.contrast("next", zone, own.sorts, after.sorts),
            groups.company(zone, self._width, before.gist, own.gist, after.gist),
            groups.place(zone, own.form, *self._place(y)),
            groups.dress(zone, own.is_lone, *self._dress(y)),
        )
        if own.is_lone:
            styles = self._profile.styles[y]
            return (*item, groups.lone(zone, own.form, *self._lone_rows, styles, self._styles))
        if y == top and self._below:
            return (*item, first_row_features(self._profile, y, self._below))
        return item

    @cached_property
    def _lone_rows(self) -> tuple[int, bool, bool]:
        lone = [content.is_lone for content in self._contents]
        # Sections start right under the header, or under its second row, which holds no figures.
        opening = self._contents[self._top + 1 : self._top + 3]
        has_sections = self._top > 0 or any(
            content.is_lone for content in takewhile(_has_no_figures, opening)
        )
        return min(6 * sum(lone) // self._count, 3), has_sections, is_form(self._profile)

    def _place(self, y: int) -> tuple[int, int, int, bool, str]:
        rows, top_texts = self._profile.rows, self._top_texts
        repeated = len(top_texts.intersection(self._profile.texts[y])) if y > self._top else 0
        return (
            min(y, 4),
            min(self._count - y, 3),
            min(self._count.bit_length(), 4),
            y > 0 and rows[y - 1] + 1 < rows[y],
            share(repeated, len(top_texts)),
        )

    def _dress(self, y: int) -> tuple[bool, bool, bool, bool, bool]:
        own = self._dresses[y]
        alike = self._alike[own]
        return (
            alike == 1,
            3 * alike > self._count,
            y > 0 and own == self._dresses[y - 1],
            own in self._dresses[y + 1 : y + 3],
            own == self._dresses[self._top],
        )


@lru_cache(1 << 10)
def _usual_sorts(rows: tuple[tuple[int, ...], ...]) -> tuple[int, ...]:
    return tuple(map(commonest, zip(*rows, strict=True)))
