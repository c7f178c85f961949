"""The features of a row that come from what its cells hold, and from how they look."""

from tablejob.core.buffers import Ints
from tablejob.core.style import EMPHASIS
from tablejob.structure.binning import Binned, bit_length, share
from tablejob.structure.choices import (
    FLAGS,
    FORMS,
    SHARES,
    SORT_NAMES,
    STYLE_NAMES,
    TRAIT_NAMES,
    ZONES,
)
from tablejob.structure.feature_space import Chain, FeatureSpace
from tablejob.structure.profile import Profile
from tablejob.text.traits import NUMERIC, SORTS, TEXTUAL, Trait

CONTENT_FEATURES = FeatureSpace()
_family = CONTENT_FEATURES.family
_TRAITS = Binned(CONTENT_FEATURES, TRAIT_NAMES)
_END_TRAITS = _family("{} {}", ("first", "all others"), TRAIT_NAMES)
_FORM_TRAITS = _family("{} {}", FORMS, TRAIT_NAMES)

_STYLES = Binned(CONTENT_FEATURES, STYLE_NAMES)
_FIRST, _LAST, _LAST_GAINS, _LOSES = range(4)
_CELL_STYLES = _family("{} {}", ("first", "last", "last gains", "loses"), STYLE_NAMES)
_GAINS = _family("{} gains {}", ZONES, STYLE_NAMES)
_EMPHASIS_AT_ENDS = _family("{} emphasis {} {}", ZONES, FLAGS, FLAGS)
_GAINS_EMPHASIS = _family("{} gains emphasis {}", ZONES, FLAGS)
_USUAL_STYLE = _family("{} usual style {}", ZONES, FLAGS)

_OTHERS = ("usual", "next")
_SAME = _family("{} {} same {}", _OTHERS, ZONES, SHARES)
_FIRST_SORTS = _family("{} first {} {}", _OTHERS, SORT_NAMES, SORT_NAMES)
_SORT_PAIRS = _family("{} {} {}", _OTHERS, SORT_NAMES, SORT_NAMES)
_TEXT_OVER_NUMBER = _family("{} {} text over number", _OTHERS, ZONES)
_SPLITS = _family("{} {} splits", _OTHERS, ZONES)


def add_traits(chain: Chain, profile: Profile, y: int) -> None:
    shared = -1
    for x in range(1, profile.width):
        if not profile.traits_at(y, x) & Trait.EMPTY:
            shared &= profile.traits_at(y, x)
    _TRAITS.add(chain, profile.traits, y * profile.width, profile.width)
    chain.add_bits(_END_TRAITS, 0, profile.traits_at(y, 0))
    chain.add_bits(_END_TRAITS, 1, max(shared, 0))
    chain.add_bits(_FORM_TRAITS, profile.forms[y], profile.first_own_traits(y))


def add_styles(chain: Chain, profile: Profile, y: int, zone: int, usual: int) -> None:
    """`usual` is a row that is styled as most of the body is."""
    gained = lost = 0
    for x in range(profile.width):
        gained |= profile.style_at(y, x) & ~profile.style_at(usual, x)
        lost |= profile.style_at(usual, x) & ~profile.style_at(y, x)
    first, last = profile.style_at(y, 0), profile.style_at(y, profile.width - 1)
    _STYLES.add(chain, profile.styles, y * profile.width, profile.width)
    chain.add_bits(_CELL_STYLES, _FIRST, first)
    chain.add_bits(_CELL_STYLES, _LAST, last)
    chain.add_bits(_CELL_STYLES, _LAST_GAINS, last & ~profile.style_at(usual, profile.width - 1))
    chain.add_bits(_CELL_STYLES, _LOSES, lost)
    chain.add_bits(_GAINS, zone, gained)
    chain.add(_EMPHASIS_AT_ENDS, zone, first & EMPHASIS != 0, last & EMPHASIS != 0)
    chain.add(_GAINS_EMPHASIS, zone, gained & EMPHASIS != 0)
    chain.add(_USUAL_STYLE, zone, not gained and not lost)


def add_contrast(chain: Chain, is_next: bool, zone: int, own: Ints, other: Ints) -> None:
    """How the sorts of a row's cells differ from the usual ones, or from the next row's."""
    same = 0
    for x in range(1, own.size):
        sort, beside = own.at(x), other.at(x)
        same += sort == beside
        if x == 1 or sort != own.at(x - 1) or beside != other.at(x - 1):
            chain.add_once(_SORT_PAIRS, is_next, sort_place(sort), sort_place(beside))
            if sort & TEXTUAL and beside & NUMERIC:
                chain.add_once(_TEXT_OVER_NUMBER, is_next, zone)
            if sort & ~beside & Trait.FROM_LEFT:
                chain.add_once(_SPLITS, is_next, zone)
    chain.add(_SAME, is_next, zone, share(same, own.size - 1))
    chain.add(_FIRST_SORTS, is_next, sort_place(own.at(0)), sort_place(other.at(0)))


def sort_place(traits: int) -> int:
    """In `SORT_NAMES`."""
    return bit_length(traits & SORTS) - 1
