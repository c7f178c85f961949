"""The groups of features of a row. Each is made from a few small values, and so is remembered."""

from functools import lru_cache, reduce
from operator import and_, eq, or_
from typing import NamedTuple

from tablejob.core.cell import Style
from tablejob.structure.binning import Attributes, bits_of, share
from tablejob.structure.crf import Group
from tablejob.structure.traits import NUMERIC, SORTS, TEXTUAL, Trait

SORT_NAMES = {bit: name for name, bit in bits_of(Trait).items() if bit & SORTS}
EMPHASIS = Style.BOLD | Style.TH

_STYLES = Attributes(bits_of(Style))
_TRAITS = Attributes(bits_of(Trait))
_remembered = lru_cache(1 << 12)


class Content(NamedTuple):
    """What a row holds, whatever its style and its place."""

    is_lone: bool  # one cell in a row with room for more
    form: str  # which slots are filled
    gist: str  # the form, and how many cells after the first are numbers
    sorts: tuple[int, ...]
    features: Group


EDGE = Content(False, "edge", "edge", (), frozenset())


@_remembered
def content(traits: tuple[int, ...]) -> Content:
    own = [mask for mask in traits if not mask & (Trait.EMPTY | Trait.FROM_LEFT)]
    is_lone = len(own) < 2 <= len(traits)
    if traits[0] & Trait.EMPTY:
        form = "corner" if not is_lone else "spanner" if own and own[0] & Trait.WIDE else "lone"
    elif is_lone:
        form = "banner" if traits[0] & Trait.WIDE else "lone first"
    else:
        form = "full" if len(own) == len(traits) else "gaps"
    others = [mask for mask in traits[1:] if not mask & Trait.EMPTY]
    gist = f"{form} {share(len([mask for mask in others if mask & NUMERIC]), len(others))}"
    features = frozenset(
        (
            *_TRAITS.binned(traits),
            *_TRAITS.of_cell("first", traits[0]),
            *_TRAITS.of_cell("all others", reduce(and_, others) if others else 0),
            *_TRAITS.of_cell(form, own[0] if own else 0),
        )
    )
    sorts = tuple([mask & (SORTS | Trait.FROM_LEFT) for mask in traits])
    return Content(is_lone, form, gist, sorts, features)


@_remembered
def style(zone: str, styles: tuple[int, ...], usual: tuple[int, ...]) -> Group:
    gained = [own & ~other for own, other in zip(styles, usual, strict=True)]
    lost = [other & ~own for own, other in zip(styles, usual, strict=True)]
    return frozenset(
        (
            *_STYLES.binned(styles),
            *_STYLES.of_cell("first", styles[0]),
            *_STYLES.of_cell("last", styles[-1]),
            *_STYLES.of_cell(f"{zone} gains", reduce(or_, gained)),
            *_STYLES.of_cell("last gains", gained[-1]),
            *_STYLES.of_cell("loses", reduce(or_, lost)),
            f"{zone} emphasis {bool(styles[0] & EMPHASIS)} {bool(styles[-1] & EMPHASIS)}",
            f"{zone} gains emphasis {any(mask & EMPHASIS for mask in gained)}",
            f"{zone} usual style {styles == usual}",
        )
    )


@_remembered
def contrast(name: str, zone: str, sorts: tuple[int, ...], other: tuple[int, ...]) -> Group:
    """How the sorts of a row's cells differ from those of another row."""
    if not other:
        return frozenset()
    same = share(sum(map(eq, sorts[1:], other[1:])), len(sorts) - 1)
    features = {
        f"{name} {zone} same {same}",
        f"{name} first {SORT_NAMES[sorts[0] & SORTS]} {SORT_NAMES[other[0] & SORTS]}",
    }
    for pair in set(zip(sorts[1:], other[1:], strict=True)):
        features.update(_cell_contrast(name, zone, *pair))
    return frozenset(features)


@_remembered
def _cell_contrast(name: str, zone: str, sort: int, other: int) -> list[str]:
    features = [f"{name} {SORT_NAMES[sort & SORTS]} {SORT_NAMES[other & SORTS]}"]
    if sort & TEXTUAL and other & NUMERIC:
        features.append(f"{name} {zone} text over number")
    if sort & ~other & Trait.FROM_LEFT:
        features.append(f"{name} {zone} splits")
    return features


@_remembered
def company(zone: str, width: int, before: str, gist: str, after: str) -> Group:
    return frozenset(
        (gist, f"{gist} after {before}", f"{gist} before {after}", f"{zone} {gist} width {width}")
    )


@_remembered
def place(
    zone: str, form: str, row: int, rows_left: int, height: int, after_blank: bool, echo: str
) -> Group:
    """`echo` is the share of the top row's texts that this row repeats."""
    return frozenset(
        (
            zone,
            f"{zone} {form}",
            f"row {row}",
            f"rows left {rows_left}",
            f"{form} rows left {rows_left}",
            f"{zone} height {height}",
            f"{form} after blank {after_blank}",
            f"{zone} echo {echo}",
        )
    )


@_remembered
def lone(
    zone: str,
    form: str,
    sixths: int,
    has_sections: bool,
    in_form: bool,
    styles: tuple[int, ...],
    usual: tuple[int, ...],
) -> Group:
    """A heading, or data with values missing? `sixths` of the table's rows have only one cell."""
    gained = styles[0] & ~usual[0]
    return frozenset(
        (
            f"{form} among {sixths}",
            f"{form} in sections {has_sections} usual style {styles == usual}",
            f"{form} in a form {in_form}",
            f"lone in a form {in_form}",
            f"{zone} {form} usual style {styles == usual}",
            f"lone emphasis {bool(styles[0] & EMPHASIS)} gained {bool(gained & EMPHASIS)}",
            *_STYLES.of_cell(f"{form} is", reduce(or_, styles)),
        )
    )


@_remembered
def dress(
    zone: str, is_lone: bool, unique: bool, common: bool, previous: bool, below: bool, top: bool
) -> Group:
    """Which other rows have just the same styles and looks."""
    return frozenset(
        (
            f"{zone} dress unique {unique} common {common}",
            f"{zone} dressed as previous {previous} below {below}",
            f"dressed as top {top} common {common}",
            f"lone {is_lone} dress common {common}",
        )
    )
