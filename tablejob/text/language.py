"""Language tags as pages and crawlers write them, reduced to one code."""

import re
from functools import lru_cache

import langcodes

_PRIMARY_SUBTAG = re.compile(r"\s*([a-z]{2,3})(?:[-_,;\s]|$)", re.ASCII | re.IGNORECASE)
_NO_LANGUAGE = frozenset({"und", "un", "zxx", "mul", "mis", "xx", "xxx"})


@lru_cache(maxsize=1024)
def language_code(tag: str | None) -> str | None:
    """The primary subtag, as an ISO 639-1 code where there is one: `pt-BR` and `por` give `pt`."""
    match = _PRIMARY_SUBTAG.match(tag or "")
    if not match or (code := match[1].lower()) in _NO_LANGUAGE:
        return None
    if code == "tgl":  # the registry makes "fil" of both, which has no code of two letters
        return "tl"
    standard = langcodes.standardize_tag(code).partition("-")[0]
    return standard if len(standard) == 2 else code
