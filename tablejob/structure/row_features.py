"""The features from which a CRF tells each row's role. They know no site and no file format."""

from tablejob.core.buffers import Ints, folded, hashed, new_ints
from tablejob.core.style import EMPHASIS, Style
from tablejob.structure.binning import bit_length, share
from tablejob.structure.choices import (
    ABOVE,
    BELOW,
    EDGE,
    FLAGS,
    FORMS,
    LONE,
    PATTERNS,
    SECOND,
    SHARES,
    STYLE_NAMES,
    TOP,
    ZONES,
)
from tablejob.structure.column_sorts import NAMING, ColumnSorts
from tablejob.structure.feature_space import Chain, FeatureSpace
from tablejob.structure.first_row import FIRST_ROW_FEATURES, add_first_row
from tablejob.structure.forms import is_form
from tablejob.structure.profile import Profile
from tablejob.structure.row_contents import add_contrast, add_styles, add_traits
from tablejob.text.traits import NUMERIC, SORTS, Trait

_SAMPLE = 12  # rows that stand for the table's body

ROW_FEATURES = FeatureSpace(FIRST_ROW_FEATURES)
_family = ROW_FEATURES.family
_ROUTINE = _family("routine")
_PATTERN = _family("{}", PATTERNS)
_NEIGHBOURS = _family("{} {} {}", PATTERNS, ("after", "before"), PATTERNS)
_WIDTH = _family("{} {} width {}", ZONES, PATTERNS, range(5))

_ZONE = _family("{}", ZONES)
_ZONE_FORM = _family("{} {}", ZONES, FORMS)
_ROW = _family("row {}", range(5))
_ROWS_LEFT = _family("rows left {}", range(4))
_FORM_ROWS_LEFT = _family("{} rows left {}", FORMS, range(4))
_HEIGHT = _family("{} height {}", ZONES, range(5))
_AFTER_BLANK = _family("{} after blank {}", FORMS, FLAGS)
_ECHO = _family("{} echo {}", ZONES, SHARES)

_LOOK_UNIQUE = _family("{} dress unique {} common {}", ZONES, FLAGS, FLAGS)
_LOOKS_NEAR = _family("{} dressed as previous {} below {}", ZONES, FLAGS, FLAGS)
_LOOKS_AS_TOP = _family("dressed as top {} common {}", FLAGS, FLAGS)
_LONE_LOOK = _family("lone {} dress common {}", FLAGS, FLAGS)

_AMONG = _family("{} among {}", FORMS, range(4))
_IN_SECTIONS = _family("{} in sections {} usual style {}", FORMS, FLAGS, FLAGS)
_FORM_IN_FORM = _family("{} in a form {}", FORMS, FLAGS)
_LONE_IN_FORM = _family("lone in a form {}", FLAGS)
_LONE_USUAL = _family("{} {} usual style {}", ZONES, FORMS, FLAGS)
_LONE_EMPHASIS = _family("lone emphasis {} gained {}", FLAGS, FLAGS)
_LONE_STYLES = _family("{} is {}", FORMS, STYLE_NAMES)
_TRAILING = _family("{} trailing {} long {}", FORMS, FLAGS, FLAGS)
_ACTS = _family("{} links or acts {}", FORMS, ZONES)
_OVER_FIGURES = _family("{} labels over figures {}", ZONES, range(3))
_FITS = _family("{} fits its columns {}", ZONES, SHARES)


def row_features(profile: Profile) -> Chain:
    """An item for each row of the grid. That of a blank row has no features."""
    chain = Chain(profile.grid.n_rows)
    if profile.height:
        rows = _Rows(profile)
        for y in range(profile.height):
            while chain.ends.size < profile.rows.at(y):
                chain.end_item()
            rows.add_features(chain, y)
            chain.end_item()
    while chain.ends.size < profile.grid.n_rows:
        chain.end_item()
    return chain


class _Rows:
    """The rows that are not blank, and what is usual among them."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._count: int = profile.height
        self._columns = ColumnSorts(profile)
        self._several = Ints(profile.height)  # the rows with several cells
        self._several.extend(self._columns.several)
        # Equal for rows of equal styles; and for those of equal looks as well.
        self._styles, self._looks = new_ints(profile.height), new_ints(profile.height)
        self._alike: dict[int, int] = {}  # how many rows have each of the latter
        for y in range(self._count):
            self._read_row(y)
        self._lone: int = profile.height - self._several.size
        if not self._several.size:
            self._several.append(0)
        self._top: int = self._several.at(0)  # the header, if any row is
        self._top_texts = Ints(profile.width)
        for x in range(self._profile.width):
            key = self._profile.key_at(self._top, x)
            if key and not self._top_texts.holds(key):
                self._top_texts.append(key)
        self._usual_sorts, self._own, self._next = Ints(), Ints(), Ints()
        self._usual_pattern = self._usual_style = 0  # the second is a row
        self._find_usual()
        self._in_form: bool = self._lone > 0 and is_form(profile)

    def add_features(self, chain: Chain, y: int) -> None:
        profile, top = self._profile, self._top
        if self._is_routine(y):
            chain.add(_ROUTINE)
            return
        zone = ABOVE if y < top else TOP if y == top else SECOND if y == top + 1 else BELOW
        add_traits(chain, profile, y)
        add_styles(chain, profile, y, zone, self._usual_style)
        add_contrast(chain, False, zone, self._sorts(y, self._own), self._usual_sorts)
        if y + 1 < self._count:
            add_contrast(chain, True, zone, self._own, self._sorts(y + 1, self._next))
        self._add_patterns(chain, y, zone)
        self._add_place(chain, y, zone)
        self._add_looks(chain, y, zone)
        chain.add(_OVER_FIGURES, zone, min(self._columns.labels_over_figures(y, NAMING), 2))
        chain.add(_FITS, zone, share(self._columns.fitting(y), profile.width))
        if profile.is_lone(y):
            self._add_lone(chain, y, zone)
        elif y == top and self._several.size > 1:
            add_first_row(chain, profile, self._several)

    def _read_row(self, y: int) -> None:
        profile, styles, looks = self._profile, 0, 0
        for x in range(profile.width):
            styles = hashed(styles, profile.style_at(y, x))
            looks = hashed(looks, profile.cells.look[profile.cell(y, x)])
        self._styles[y], self._looks[y] = folded(styles), folded(hashed(looks, styles))
        self._alike[self._looks[y]] = self._alike.get(self._looks[y], 0) + 1

    def _find_usual(self) -> None:
        profile, several, values = self._profile, self._several, self._own
        first = (several.size + 2) // 3 if several.size > 1 else 0
        end = min(first + _SAMPLE, several.size)
        for x in range(profile.width):
            values.cut(0)
            for number in range(first, end):
                values.append(profile.traits_at(several.at(number), x) & (SORTS | Trait.FROM_LEFT))
            self._usual_sorts.append(values.commonest())
        patterns, styles = Ints(_SAMPLE), Ints(_SAMPLE)
        for number in range(first, end):
            patterns.append(profile.patterns[several.at(number)])
            styles.append(self._styles[several.at(number)])
        self._usual_pattern, style = patterns.commonest(), styles.commonest()
        while self._styles[self._usual_style] != style:
            self._usual_style += 1

    def _is_routine(self, y: int) -> bool:
        """Whether a row lies deep in the body and is like most: then nothing else is worked out."""
        profile = self._profile
        return bool(
            self._top + 1 < y < self._count - 1
            and profile.patterns[y] == profile.patterns[y - 1] == self._usual_pattern
            and self._has_usual_style(y)
            and not self._follows_blank(y)
            and 4 * self._rows_alike(y) > self._count
            and 2 * self._repeats_of_top(y) < self._top_texts.size
        )

    def _add_patterns(self, chain: Chain, y: int, zone: int) -> None:
        profile = self._profile
        own = profile.patterns[y]
        chain.add(_PATTERN, own)
        chain.add(_NEIGHBOURS, own, 0, profile.patterns[y - 1] if y else EDGE)
        chain.add(_NEIGHBOURS, own, 1, profile.patterns[y + 1] if y + 1 < self._count else EDGE)
        chain.add(_WIDTH, zone, own, min(profile.width, 4))

    def _add_place(self, chain: Chain, y: int, zone: int) -> None:
        form, rows_left = self._profile.forms[y], min(self._count - y, 3)
        repeats = self._repeats_of_top(y) if y > self._top else 0
        chain.add(_ZONE, zone)
        chain.add(_ZONE_FORM, zone, form)
        chain.add(_ROW, min(y, 4))
        chain.add(_ROWS_LEFT, rows_left)
        chain.add(_FORM_ROWS_LEFT, form, rows_left)
        chain.add(_HEIGHT, zone, min(bit_length(self._count), 4))
        chain.add(_AFTER_BLANK, form, self._follows_blank(y))
        chain.add(_ECHO, zone, share(repeats, self._top_texts.size))

    def _add_looks(self, chain: Chain, y: int, zone: int) -> None:
        """Which other rows have just the same styles and looks."""
        is_common = 3 * self._rows_alike(y) > self._count
        below = self._look_alike(y, y + 1) or self._look_alike(y, y + 2)
        chain.add(_LOOK_UNIQUE, zone, self._rows_alike(y) == 1, is_common)
        chain.add(_LOOKS_NEAR, zone, self._look_alike(y, y - 1), below)
        chain.add(_LOOKS_AS_TOP, self._look_alike(y, self._top), is_common)
        chain.add(_LONE_LOOK, self._profile.is_lone(y), is_common)

    def _add_lone(self, chain: Chain, y: int, zone: int) -> None:
        """A heading, or data with values missing?"""
        profile, form, styles = self._profile, self._profile.forms[y], 0
        for x in range(profile.width):
            styles |= profile.style_at(y, x)
        emphasis = profile.style_at(y, 0) & EMPHASIS
        gained = emphasis & ~profile.style_at(self._usual_style, 0)
        chain.add(_AMONG, form, min(6 * self._lone // self._count, 3))
        chain.add(_IN_SECTIONS, form, self._has_sections(), self._has_usual_style(y))
        chain.add(_FORM_IN_FORM, form, self._in_form)
        if form != LONE:  # which has just given this name
            chain.add(_LONE_IN_FORM, self._in_form)
        chain.add(_LONE_USUAL, zone, form, self._has_usual_style(y))
        chain.add(_LONE_EMPHASIS, emphasis != 0, gained != 0)
        chain.add_bits(_LONE_STYLES, form, styles)
        is_long = profile.first_own_traits(y) & Trait.LONG != 0
        chain.add(_TRAILING, form, y > self._several.last(), is_long)
        if styles & (Style.LINK | Style.CONTROL):
            chain.add(_ACTS, form, zone)

    def _has_sections(self) -> bool:
        """They start right under the header, or under its second row, which holds no figures."""
        for y in range(self._top + 1, min(self._top + 3, self._count)):
            for x in range(self._profile.width):
                if self._profile.traits_at(y, x) & NUMERIC:
                    return self._top > 0
            if self._profile.is_lone(y):
                return True
        return self._top > 0

    def _sorts(self, y: int, sorts: Ints) -> Ints:
        sorts.cut(0)
        for x in range(self._profile.width):
            sorts.append(self._profile.traits_at(y, x) & (SORTS | Trait.FROM_LEFT))
        return sorts

    def _repeats_of_top(self, y: int) -> int:
        repeats = 0
        for number in range(self._top_texts.size):
            x = 0
            while x < self._profile.width and self._profile.key_at(y, x) != self._top_texts.at(
                number
            ):
                x += 1
            repeats += x < self._profile.width
        return repeats

    def _has_usual_style(self, y: int) -> bool:
        return self._styles[y] == self._styles[self._usual_style]

    def _follows_blank(self, y: int) -> bool:
        return y > 0 and self._profile.rows.at(y - 1) + 1 < self._profile.rows.at(y)

    def _rows_alike(self, y: int) -> int:
        return self._alike[self._looks[y]]

    def _look_alike(self, y: int, other: int) -> bool:
        return 0 <= other < self._count and self._looks[y] == self._looks[other]
