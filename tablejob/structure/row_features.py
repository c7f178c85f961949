"""The features from which a CRF tells each row's role. They know no site and no file format."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import and_, eq, or_
from typing import NamedTuple

from tablejob.cell import Cell, Style
from tablejob.structure.binning import Attributes, bits_of, share
from tablejob.structure.crf import Group, Item
from tablejob.structure.profile import Profile
from tablejob.structure.traits import NUMERIC, SORTS, TEXTUAL, Trait
from tablejob.table import Span

_STYLES = Attributes(bits_of(Style))
_TRAITS = Attributes(bits_of(Trait))
_SORT_NAMES = {bit: name for name, bit in bits_of(Trait).items() if bit & SORTS}
_EMPHASIS = Style.BOLD | Style.TH
_remembered = lru_cache(1 << 13)


def row_features(slots: Sequence[Sequence[Cell]], spans: Sequence[Span]) -> list[Item]:
    """An item for `Crf` for each row of a rectangular grid; that of a blank row is empty.

    A spanning cell stands in every slot that it covers, and `spans` count from the grid's own top
    left slot. To add features to a row that is not blank: `(*item, frozenset(names))`.
    """
    return features_of(Profile.of(slots, spans))


def features_of(profile: Profile) -> list[Item]:
    items: list[Item] = [()] * profile.n_rows
    if profile.rows:
        for number, item in zip(profile.rows, _items(profile), strict=True):
            items[number] = item
    return items


class _Content(NamedTuple):
    form: str
    sorts: tuple[int, ...]
    gist: str
    features: Group


def _items(profile: Profile) -> list[Item]:
    texts, styles, looks = profile.texts, profile.styles, profile.looks
    contents = list(map(_content, profile.traits))
    n = len(contents)
    top = next((y for y, content in enumerate(contents) if content.form not in _LONE), 0)
    body = [y for y in range(top + 1, n) if contents[y].form not in _LONE] or [top]
    body = body[len(body) // 3 :][:12]
    usual_sorts = tuple(map(_mode, zip(*(contents[y].sorts for y in body), strict=True)))
    usual_styles = _mode([styles[y] for y in body])
    dresses = list(zip(styles, looks, strict=True))
    alike = Counter(dresses)
    first = set(texts[top]) - {""}
    items = []
    for y, content in enumerate(contents):
        zone = "above" if y < top else "top" if y == top else "second" if y == top + 1 else "below"
        before = contents[y - 1] if y else None
        after = contents[y + 1] if y + 1 < n else None
        echo = share(len(first.intersection(texts[y])), len(first)) if y > top else "none"
        item = (
            content.features,
            _style(styles[y], usual_styles, zone),
            _place(zone, content.form, min(y, 5), min(n - y, 4), min(n.bit_length(), 5), echo),
            _contrast("usual", zone, content.sorts, usual_sorts),
            _contrast("next", zone, content.sorts, after.sorts) if after else _NONE,
            _contrast("previous", zone, before.sorts, content.sorts) if before else _NONE,
            _company(zone, before and before.gist, content.gist, after and after.gist),
            _dress(
                zone,
                min(alike[dresses[y]], 3),
                2 * alike[dresses[y]] > n,
                y > 0 and dresses[y] == dresses[y - 1],
                y + 1 < n and dresses[y] == dresses[y + 1],
                y + 2 < n and dresses[y] == dresses[y + 2],
                dresses[y] == dresses[top],
            ),
        )
        items.append(item)
    return items


_NONE: Group = frozenset()
_LONE = ("banner", "lone first", "lone")


def _mode(values):
    return max(dict.fromkeys(values), key=values.count)


@_remembered
def _content(traits: tuple[int, ...]) -> _Content:
    own = [mask for mask in traits if not mask & (Trait.EMPTY | Trait.FROM_LEFT)]
    if len(own) > 1 or len(traits) == 1:
        form = (
            "corner" if traits[0] & Trait.EMPTY else "full" if len(own) == len(traits) else "gaps"
        )
    elif traits[0] & Trait.EMPTY:
        form = "lone"
    else:
        form = "banner" if traits[0] & Trait.WIDE else "lone first"
    rest = [mask for mask in traits[1:] if not mask & Trait.EMPTY]
    gist = f"{form} {share(sum(1 for mask in rest if mask & NUMERIC), len(rest))}"
    features = frozenset(
        (
            gist,
            *_TRAITS.binned(traits, len(traits)),
            *_TRAITS.of_cell("first", traits[0]),
            *_TRAITS.of_cell("others", reduce(and_, rest) if rest else 0),
            *_TRAITS.of_cell("another", reduce(or_, rest, 0)),
            *_TRAITS.of_cell(form, own[0] if own else 0),
        )
    )
    sorts = tuple([mask & (SORTS | Trait.FROM_LEFT) for mask in traits])
    return _Content(form, sorts, gist, features)


@_remembered
def _style(styles: tuple[int, ...], usual: tuple[int, ...], zone: str) -> Group:
    gained = [own & ~other for own, other in zip(styles, usual, strict=True)]
    lost = [other & ~own for own, other in zip(styles, usual, strict=True)]
    return frozenset(
        (
            *_STYLES.binned(styles, len(styles)),
            *_STYLES.of_cell("first", styles[0]),
            *_STYLES.of_cell("last", styles[-1]),
            *_STYLES.of_cell(f"{zone} gains", reduce(or_, gained)),
            *_STYLES.of_cell("last gains", gained[-1]),
            *_STYLES.of_cell("loses", reduce(or_, lost)),
            f"{zone} emphasis {bool(styles[0] & _EMPHASIS)} {bool(styles[-1] & _EMPHASIS)}",
        )
    )


@_remembered
def _place(zone: str, form: str, row: int, left: int, height: int, echo: str) -> Group:
    return frozenset(
        (
            zone,
            f"{zone} {form}",
            f"row {row}",
            f"rows left {left}",
            f"{form} rows left {left}",
            f"{zone} height {height}",
            f"{zone} echo {echo}",
        )
    )


@_remembered
def _contrast(name: str, zone: str, upper: tuple[int, ...], lower: tuple[int, ...]) -> Group:
    pairs = set(zip(upper[1:], lower[1:], strict=True))
    same = share(sum(map(eq, upper[1:], lower[1:])), len(upper) - 1)
    features = [f"{name} {zone} same {same}"]
    features.append(f"{name} first {_SORT_NAMES[upper[0] & SORTS]} {_SORT_NAMES[lower[0] & SORTS]}")
    for a, b in pairs:
        features.append(f"{name} {_SORT_NAMES[a & SORTS]} {_SORT_NAMES[b & SORTS]}")
        if a & TEXTUAL and b & NUMERIC:
            features.append(f"{name} {zone} text over number")
        if a & ~b & Trait.FROM_LEFT:
            features.append(f"{name} {zone} splits")
    return frozenset(features)


@_remembered
def _company(zone: str, before: str | None, own: str, after: str | None) -> Group:
    return frozenset((f"{own} after {before}", f"{own} before {after}", f"{zone} {own}"))


@_remembered
def _dress(
    zone: str, alike: int, common: bool, previous: bool, following: bool, second: bool, top: bool
) -> Group:
    return frozenset(
        (
            f"{zone} dressed alike {alike} {common}",
            f"{zone} dressed as {previous} {following} {second}",
            f"dressed as top {top} {common}",
        )
    )
