# cython: wraparound=False
"""Characters out of UTF-8, and what Unicode says of each."""

import unicodedata

from tablejob.core.buffers import Buffer, new_ints
from tablejob.text.traits import Character

# Filled as characters are met. Beyond the plane of living scripts they are looked up each time.
_PLANE = 0x10000
_BITS = new_ints(_PLANE)
_PLAIN = new_ints(_PLANE)
_ALIKE = {
    **dict.fromkeys("−–—―‐‑‒﹣", "-"),
    **dict.fromkeys("’ʼ٬", "'"),
    "٪": "%",
}


def code_at(text: Buffer, at: int) -> int:
    first = text.at(at)
    if first < 0x80:
        return first
    length = length_at(text, at)
    code = first & 0x7F >> length
    for following in range(at + 1, at + length):
        code = code << 6 | text.at(following) & 0x3F
    return code


def length_at(text: Buffer, at: int) -> int:
    """The bytes of the character that starts here."""
    first = text.data[at]
    return 1 if first < 0xC0 else 2 if first < 0xE0 else 3 if first < 0xF0 else 4


def start_before(text: Buffer, at: int) -> int:
    """Where the character starts that ends here."""
    at -= 1
    while text.data[at] & 0xC0 == 0x80:
        at -= 1
    return at


def bits_of(code: int) -> int:
    if code >= _PLANE:
        return _looked_up(chr(code))
    if not _BITS[code]:
        _BITS[code] = _looked_up(chr(code))
    return _BITS[code]


def plain_code(code: int) -> int:
    """In lower case; and in ASCII if it is a digit, a dash, a space or a full-width sign."""
    if code >= _PLANE:
        return ord(_plain_form(chr(code)))
    if not _PLAIN[code]:
        _PLAIN[code] = ord(_plain_form(chr(code)))
    return _PLAIN[code]


def plain(text: str) -> str:
    return "".join([chr(plain_code(ord(character))) for character in text])


def codes_of(characters: str) -> list[int]:
    return [ord(character) for character in characters]


def _looked_up(character: str) -> int:
    category = unicodedata.category(character)
    is_dense = character.isalpha() and unicodedata.east_asian_width(character) in ("W", "H")
    return (
        Character.KNOWN
        | Character.LETTER * (category[0] in "LM" and not "\ufe00" <= character <= "\ufe0f")
        | Character.UPPER * character.isupper()
        | Character.LOWER * character.islower()
        | Character.DENSE * is_dense
        | Character.DIGIT * character.isdecimal()
        | Character.CURRENCY * (category == "Sc")
        | Character.INVISIBLE * (category in ("Cf", "Cc", "Co") and not character.isspace())
        | Character.RAISED * (character in "⁰¹²³⁴⁵⁶⁷⁸⁹")
    )


def _plain_form(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if "！" <= character <= "～":
        character = unicodedata.normalize("NFKC", character)
    return " " if character.isspace() else _ALIKE.get(character, character.lower()[0])
