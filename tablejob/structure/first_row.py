"""The hardest question gets a closer look: does the first full row name the columns below it?"""

from tablejob.core.buffers import Ints
from tablejob.core.style import EMPHASIS, Style
from tablejob.structure.binning import share
from tablejob.structure.choices import FLAGS, SHARES, SORT_NAMES
from tablejob.structure.feature_space import Chain, FeatureSpace
from tablejob.structure.profile import Profile
from tablejob.structure.row_contents import CONTENT_FEATURES, sort_place
from tablejob.text.figures import leading_digits
from tablejob.text.traits import SORTS, TEXTUAL, Trait

_MOST_COLUMNS = 6
_MOST_ROWS = 12

FIRST_ROW_FEATURES = FeatureSpace(CONTENT_FEATURES)
_family = FIRST_ROW_FEATURES.family
_WIDTHS = ("pair", "wide")
_KEYED = _family("{} keyed like the next {}", _WIDTHS, FLAGS)
_COLONS = _family("{} colons {}", _WIDTHS, FLAGS)
_CORNER = _family("{} corner {} {}", _WIDTHS, FLAGS, FLAGS)
_LABELS = _family("{} labels {} {}", _WIDTHS, FLAGS, SHARES)
_KEYS_BELOW = _family("{} keys below {}", _WIDTHS, SHARES)
_DISTINCT = _family("{} distinct {}", _WIDTHS, FLAGS)
_COMES_AGAIN = _family("comes again {}", FLAGS)
_SERIES = _family("series {}", FLAGS)

_COLUMNS = ("first column", "pair column", "wide column")
_STEADINESS = ("few", "steady", "mixed")
_EMPTY = _family("{} empty {}", _COLUMNS, ("below", "above"))
_FIT = _family("{} {} {}", _COLUMNS, _STEADINESS, ("fits", "seen", "stands out"))
_OVER = _family("{} {} {} over {}", _COLUMNS, _STEADINESS, SORT_NAMES, SORT_NAMES)
_RECURS = _family("{} recurs", _COLUMNS)
_UNLIKE = _family("{} unlike repeated values", _COLUMNS)
_LENGTH = _family("{} {}", _COLUMNS, ("shorter", "longer", "as long"))
_MUCH_SHORTER = _family("{} much shorter", _COLUMNS)


def add_first_row(chain: Chain, profile: Profile, several: Ints) -> None:
    """`several` are the rows with several cells: this one, and at least one more."""
    top, second, is_wide = several.at(0), several.at(1), profile.width != 2
    below = Ints(_MOST_ROWS)
    labels = keys = named = again = 0
    for number in range(1, min(several.size, _MOST_ROWS + 1)):
        below.append(several.at(number))
        keys += profile.traits_at(below.last(), 0) & (Trait.LABEL | Trait.COLON) != 0
        named += profile.key_at(below.last(), 0) != 0
    for x in range(profile.width):
        labels += x > 0 and profile.traits_at(top, x) & Trait.LABEL != 0
        if x < _MOST_COLUMNS:
            _add_column(chain, profile, top, x, below)
    for y in range(profile.height):
        again += profile.row_keys[y] == profile.row_keys[top]
    corner = profile.traits_at(top, 0)
    chain.add(_KEYED, is_wide, _is_keyed(profile, top) and _is_keyed(profile, second))
    chain.add(_COLONS, is_wide, corner & profile.traits_at(second, 0) & Trait.COLON != 0)
    chain.add(_CORNER, is_wide, corner == Trait.EMPTY, named == below.size)
    chain.add(_LABELS, is_wide, corner & Trait.LABEL != 0, share(labels, profile.width - 1))
    chain.add(_KEYS_BELOW, is_wide, share(keys, below.size))
    chain.add(_DISTINCT, is_wide, profile.distinct_texts(top, 0) == profile.width)
    chain.add(_COMES_AGAIN, again > 1)
    chain.add(_SERIES, is_series(profile, top))


def is_series(profile: Profile, y: int) -> bool:
    """Whether a row counts in even steps after its first cell, as years, sizes and rounds do."""
    before = step = 0
    for x in range(1, min(profile.width, 5)):
        number = leading_digits(profile.cells, profile.cell(y, x))
        if number < 0 or (x > 2 and number - before != step):
            return False
        before, step = number, number - before
    return profile.width > 3 and step != 0


def _is_keyed(profile: Profile, y: int) -> bool:
    is_emphasised = profile.style_at(y, 0) & EMPHASIS != 0
    return is_emphasised and not profile.style_at(y, profile.width - 1) & Style.TH


def _add_column(chain: Chain, profile: Profile, top: int, x: int, below: Ints) -> None:
    column = 0 if not x else 1 if profile.width == 2 else 2
    sorts, keys = Ints(_MOST_ROWS), Ints(_MOST_ROWS)
    for number in range(below.size):
        keys.append(profile.key_at(below.at(number), x))
        if profile.traits_at(below.at(number), x) != Trait.EMPTY:
            sorts.append(profile.traits_at(below.at(number), x) & SORTS)
    if not profile.key_at(top, x) or not sorts.size:
        chain.add_once(_EMPTY, column, sorts.size > 0)
        return
    usual, own = sorts.commonest(), profile.traits_at(top, x) & SORTS
    steadiness = 0 if sorts.size < 3 else 1 if sorts.count(usual) > 0.8 * sorts.size else 2
    chain.add_once(_FIT, column, steadiness, 0 if own == usual else 1 if sorts.holds(own) else 2)
    if own != usual:
        chain.add_once(_OVER, column, steadiness, sort_place(own), sort_place(usual))
    if keys.holds(profile.key_at(top, x)):
        chain.add_once(_RECURS, column)
    elif sorts.size > 2 and 2 * keys.distinct() <= sorts.size + 1:
        chain.add_once(_UNLIKE, column)
    if own & TEXTUAL and usual & TEXTUAL and sorts.size > 1:
        _add_length(chain, profile, top, x, below, column)


def _add_length(chain: Chain, profile: Profile, top: int, x: int, below: Ints, column: int) -> None:
    own, count, total, shorter, longer = profile.length_at(top, x), 0, 0, 0, 0
    for number in range(below.size):
        if length := profile.length_at(below.at(number), x):
            count, total = count + 1, total + length
            shorter, longer = shorter + (own < length), longer + (own > length)
    chain.add_once(_LENGTH, column, 0 if shorter == count else 1 if longer == count else 2)
    if 2 * own * count < total:
        chain.add_once(_MUCH_SHORTER, column)
