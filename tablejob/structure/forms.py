"""Tell a form, in which labels stand all over the table, from a table with one header."""

from tablejob.core.buffers import new_ints
from tablejob.structure.profile import Profile
from tablejob.text.traits import TEXTUAL, Trait


def is_form(profile: Profile) -> bool:
    """Whether the body has merged cells here and there, or is set as key, value, key, value."""
    rows, merged, worded = 0, 0, new_ints(profile.width)
    for y in range(2, profile.height):
        if not profile.is_lone(y):
            traits = 0
            for x in range(profile.width):
                traits |= profile.traits_at(y, x)
                worded[x] += profile.traits_at(y, x) & TEXTUAL != 0
            rows += 1
            merged += traits & Trait.WIDE != 0 and not profile.traits_at(y, 0) & Trait.TOTAL
    if 6 * merged > rows:
        return True
    if profile.width not in (4, 6) or not rows:
        return False
    # Keys are words in every row; the values of different attributes are of mixed sorts.
    are_keys, are_mixed = True, False
    for pair in range(profile.width // 2):
        are_keys = are_keys and worded[2 * pair] > 0.7 * rows
        are_mixed = are_mixed or 0 < worded[2 * pair + 1] < rows
    return are_keys and are_mixed
