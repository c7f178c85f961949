"""A first look at bytes that may be text, before their encoding is known."""

import codecs
import re

_PROLOGUE = re.compile(r"(?:\s|\ufeff|<!--.*?-->|<\?.*?>)*+", re.DOTALL)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def prologue_end(text: str) -> int:
    """Where the white space, comments and declarations before a first tag end."""
    prologue = _PROLOGUE.match(text)
    return prologue.end() if prologue else 0


def is_text(data: bytes) -> bool:
    """Compressed data and images are a tenth control characters; text has a stray one at most."""
    text = roughly(data[:2048])
    return len(_BINARY.findall(text)) <= len(text) // 100


def utf16_without_mark(data: bytes) -> str | None:
    """The label of text in which every other byte is mostly 0, as databases export it."""
    head = data[:512]
    if len(head) < 8 or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return None
    even, odd = (head[start::2].count(0) / len(head[start::2]) for start in (0, 1))
    if max(even, odd) < 0.5 or min(even, odd) > 0.05:
        return None
    return "utf-16le" if odd > even else "utf-16be"


def roughly(head: bytes) -> str:
    """Decoded well enough to read what is ASCII in it."""
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return head.decode("utf-16", "replace")
    return head.removeprefix(codecs.BOM_UTF8).decode("latin-1")
