"""What can stand in the blanks of a feature's name. The code gives a choice by its place."""

from tablejob.core.style import SHOWN_STYLES, Style, bit_names
from tablejob.text.traits import ROW_TRAITS, SORTS, Trait

FLAGS = (False, True)
SHARES = ("none", "some", "most", "all")
STYLE_NAMES = bit_names(Style, SHOWN_STYLES)
TRAIT_NAMES = bit_names(Trait, ROW_TRAITS)
SORT_NAMES = bit_names(Trait, SORTS)

# Where a row lies against the first one with several cells.
ZONES = ("above", "top", "second", "below")
ABOVE, TOP, SECOND, BELOW = range(len(ZONES))
# Which of a row's slots are filled.
FORMS = ("full", "gaps", "corner", "spanner", "lone", "banner", "lone first")
FULL, GAPS, CORNER, SPANNER, LONE, BANNER, LONE_FIRST = range(len(FORMS))
# A row's form with the share of numbers after its first cell; or the table's edge.
PATTERNS = (*(f"{form} {share}" for form in FORMS for share in SHARES), "edge")
EDGE = len(PATTERNS) - 1

# The first columns tell what a row is as well as all of them do.
MOST_COLUMNS = 64
BIN_SIZES = MOST_COLUMNS.bit_length()
BINS = [
    f"{most}{count}/{cells}"
    for most in ("", "-")
    for count in range(BIN_SIZES)
    for cells in range(BIN_SIZES)
]
