"""What the name of an icon says: a tick is yes, and a cross is no."""

import re

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TICKS = frozenset("tick check checkmark checked yes ok true done included haken".split())  # noqa: SIM905
_CROSSES = frozenset("cross xmark times no x close false cancel unchecked excluded".split())  # noqa: SIM905
_PLAIN = frozenset(
    """icon ico img image fa fas far fal fw lg sm bi mdi glyphicon dashicons material svg png gif
    jpg webp solid regular circle square outline fill filled mark green red gray grey blue black
    white small big o alt not""".split()  # noqa: SIM905
)
_TELLING = re.compile("|".join(sorted(_TICKS | _CROSSES)))


def yes_or_no(name: str) -> str:
    """Of a file, a class or a label; "" if it speaks of anything else as well."""
    if not _TELLING.search(name[:80].lower()):
        return ""
    words = {word.lower() for word in _WORD.findall(name[:80])}
    ticks, crosses = words & _TICKS, words & _CROSSES
    if words - ticks - crosses - _PLAIN or bool(ticks) == bool(crosses):
        return ""
    return "yes" if bool(ticks) != ("not" in words) else "no"
