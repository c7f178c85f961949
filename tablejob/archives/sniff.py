"""Tell what a file is by its first bytes. Its name counts only where they leave doubt."""

import codecs
import re
from enum import Enum, auto

from tablejob.archives.syntax import WARC

HEAD_BYTES = 1 << 16

_ARCHIVE_NAME = re.compile(r"\.(?:w?arc(?:\.w[ae]t)?|wacz)(?:\.gz|\.zstd?)?(?:\.open)?$", re.I)
_PAGE_NAME = re.compile(r"\.(?:[sx]?html?|xht)(?:\.gz|\.zstd?)?$", re.I)
_WORKBOOK_NAME = re.compile(r"\.(?:xl[st][xm]?|xlsb|o[dt]s|[ct]sv|tab)(?:\.gz|\.zstd?)?$", re.I)
_PROLOGUE = re.compile(r"(?:\s|\ufeff|<!--.*?-->|<\?.*?>)*+", re.DOTALL)
_HTML_OPENING = re.compile(
    r"<(?:!doctype\s+html|(?:html|head|body|table|meta|script|style|title|link|div|p|h[1-6]|a|b|br"
    r"|span|font|center|form|img|ul|main|section|article|header|figure|frameset|iframe)[\s/>])",
    re.IGNORECASE,
)
_HTML_ANYWHERE = re.compile(r"<(?:!doctype\s+html|html|body)[\s>]", re.IGNORECASE)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class Format(Enum):
    WARC = auto()
    ARC = auto()
    ZIP = auto()
    HTML = auto()
    WORKBOOK = auto()
    UNKNOWN = auto()


def format_of(head: bytes, name: str) -> Format:
    """The format of a file that starts with `head`, once inflated; workbooks take a second look."""
    if WARC.opens_record(head.lstrip(b"\r\n")):
        return Format.WARC
    if head.startswith(b"filedesc:"):
        return Format.ARC
    if head.startswith(b"PK\x03\x04"):
        return Format.ZIP
    if looks_like_html(head) or (_PAGE_NAME.search(name) and is_text(head)):
        return Format.HTML
    return Format.UNKNOWN


def is_archive_name(name: str) -> bool:
    return _ARCHIVE_NAME.search(name) is not None


def is_workbook_name(name: str) -> bool:
    return _WORKBOOK_NAME.search(name) is not None


def is_known_name(name: str) -> bool:
    return is_archive_name(name) or is_workbook_name(name) or _PAGE_NAME.search(name) is not None


def looks_like_html(head: bytes) -> bool:
    text = roughly(head[:HEAD_BYTES])
    prologue = _PROLOGUE.match(text)
    start = prologue.end() if prologue else 0
    if _HTML_OPENING.match(text, start):
        return True
    is_markup = text.startswith("<", start) and not text.lstrip().startswith("<?xml")
    return is_markup and _HTML_ANYWHERE.search(text) is not None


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
