"""Raised and lowered digits as characters of their own, so that they never run into a number."""

import re

_DIGITS = "0123456789０１２３４５６７８９"
_RAISED = str.maketrans(f"{_DIGITS}+-−()", "⁰¹²³⁴⁵⁶⁷⁸⁹" * 2 + "⁺⁻⁻⁽⁾")
_LOWERED = str.maketrans(_DIGITS, "₀₁₂₃₄₅₆₇₈₉" * 2)
_ENDS_IN_NUMBER = re.compile(r"\d[\s.,%)]*\Z")


def raised(text: str) -> str:
    return text.translate(_RAISED) if any(map(str.isdigit, text)) else text


def lowered(text: str) -> str:
    return text.translate(_LOWERED)


def ends_in_number(text: str) -> bool:
    return _ENDS_IN_NUMBER.search(text[-16:]) is not None
