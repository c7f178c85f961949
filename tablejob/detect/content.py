"""What kind of content a cell has, told from its characters alone and so in any language."""

import re
from collections.abc import Sequence
from functools import lru_cache

EMPTY, ICON, FIELD, SYMBOL, NUMBER, MEASURE, MIXED, WORDS, PROSE = range(9)

SHAPE_LENGTH = 40
_PROSE_LENGTH = 30
_OTHER_DIGIT = re.compile(r"[^\D0-9]")
# In UTF-8 a character's first byte tells its block, so the following ones can go.
_FOLLOWING_BYTES = bytes(range(0x80, 0xC0))


def _class_of(byte: int) -> str:
    if byte < 0x80:
        char = chr(byte)
        return "9" if char.isdigit() else "a" if char.isalpha() else char if char in " \n:" else "-"
    if byte in (0xC2, 0xE2) or byte >= 0xEE:  # signs, arrows, bullets, emoji
        return "-"
    return "C" if byte >= 0xE3 else "a"


_CLASSES = "".join(map(_class_of, range(256))).encode()


def shapes_of(texts: Sequence[str]) -> list[bytes]:
    """The start of each text with 9 for a digit, a for a letter and - for a sign.

    A Chinese, Japanese or Korean character says as much as three letters, and counts so.
    """
    joined = "\n".join([text[:SHAPE_LENGTH] for text in texts])
    if not joined.isascii():
        joined = _OTHER_DIGIT.sub("9", joined).replace("：", ":")
    return joined.encode().translate(_CLASSES, _FOLLOWING_BYTES).replace(b"C", b"aaa").split(b"\n")


@lru_cache(maxsize=4096)
def kind_of(shape: bytes) -> int:
    digits, letters = shape.count(b"9"), shape.count(b"a")
    if not letters:
        return NUMBER if digits else SYMBOL if shape else EMPTY
    if digits and letters <= 2 * digits + 1:
        return MEASURE
    if len(shape) >= _PROSE_LENGTH:
        return PROSE
    return MIXED if digits else WORDS
