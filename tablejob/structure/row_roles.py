"""Each row's role: what the CRF says, but for a few cases that are sure and too rare to learn."""

from tablejob.core.style import Style
from tablejob.structure.choices import LONE_FIRST
from tablejob.structure.crf import Crf
from tablejob.structure.header_rules import HeaderRules
from tablejob.structure.profile import Profile
from tablejob.structure.row_features import row_features
from tablejob.text.traits import SORTS, TEXTUAL, Trait

_NOT_OWN = Trait.EMPTY | Trait.FROM_LEFT
_HEAD_CELL = Style.TH | Style.IN_HEAD


def row_roles(profile: Profile, crf: Crf) -> list[str]:
    return settled(profile, crf.predict(row_features(profile)))


def settled(profile: Profile, roles: list[str]) -> list[str]:
    """A model's `roles`, corrected in place."""
    _settle_head(profile, roles)
    HeaderRules(profile, roles).apply()
    _settle_body(profile, roles)
    _settle_repeats(profile, roles)
    return roles


def _settle_head(profile: Profile, roles: list[str]) -> None:
    """A row of `th` alone in a `thead` is a header, if the table has a body."""
    if not profile.height or profile.style_at(profile.height - 1, 0) & Style.IN_HEAD:
        return
    for y in range(profile.height):
        if not profile.is_lone(y):
            for x in range(profile.width):
                is_own = not profile.traits_at(y, x) & _NOT_OWN
                if is_own and profile.style_at(y, x) & _HEAD_CELL != _HEAD_CELL:
                    return
            roles[profile.rows.at(y)] = "H"


def _settle_body(profile: Profile, roles: list[str]) -> None:
    """A row with only its first cell is a note by its words, and data if that cell is a key."""
    record, longest, last = -1, 0, profile.height - 1
    while last >= 0 and profile.is_lone(last):
        last -= 1
    for y in range(profile.height):
        row = profile.rows.at(y)
        if not profile.is_lone(y):
            if roles[row] == "D" and record >= 0 and _holds_buttons(profile, y):
                roles[row] = "N"
            elif roles[row] == "D":
                record, longest = y, max(longest, profile.length_at(y, 0))
        elif profile.traits_at(y, 0) & Trait.NOTE:
            # "Source: ..."; a leading star may as well be a bullet.
            if roles[row] == "D" and profile.text_at(y, 0)[0].isalpha():
                roles[row] = "N"
        elif roles[row] == "N" and record >= 0:
            may_head_section = y < last and profile.traits_at(y, 0) & TEXTUAL != 0
            if not may_head_section and _is_like_key(profile, y, record, longest):
                roles[row] = "D"


def _holds_buttons(profile: Profile, y: int) -> bool:
    """Whether a last row has no label, and only links or controls that repeat, as "Buy now"."""
    if y + 1 < profile.height or profile.key_at(y, 0):
        return False
    repeats = 0
    for x in range(1, profile.width):
        traits = profile.traits_at(y, x)
        if not traits & Trait.WORDS or not profile.style_at(y, x) & (Style.LINK | Style.CONTROL):
            return False
        repeats += not traits & Trait.FROM_LEFT and profile.key_at(y, x) == profile.key_at(y, x - 1)
    return repeats > 0


def _is_like_key(profile: Profile, y: int, record: int, longest: int) -> bool:
    return (
        profile.forms[y] == LONE_FIRST
        and not (profile.traits_at(y, 0) ^ profile.traits_at(record, 0)) & SORTS
        and profile.style_at(y, 0) == profile.style_at(record, 0)
        and profile.rows.at(y) - profile.rows.at(record) == y - record
        and 2 * profile.length_at(y, 0) <= 3 * longest
    )


def _settle_repeats(profile: Profile, roles: list[str]) -> None:
    """A header is one wherever it comes again."""
    headers: set[int] = set()
    for y in range(profile.height if profile.width > 1 else 0):
        row, key = profile.rows.at(y), profile.row_keys[y]
        if roles[row] == "H":
            headers.add(key)
        elif key in headers and not (roles[row] == "N" and profile.is_lone(y)):
            roles[row] = "H"
