"""Tell what a file or body is by its bytes. Names and labels count only where they leave doubt."""

import re
from enum import Enum, auto
from typing import IO

from tablejob.archives import workbook_types
from tablejob.archives.mhtml import is_mhtml
from tablejob.archives.plain_text import is_text, prologue_end, roughly
from tablejob.archives.syntax import WARC
from tablejob.core.compiled import COMPILED

if COMPILED:
    from tablejob.archives import search

HEAD_BYTES = 1 << 16
HTML, XHTML = "text/html", "application/xhtml+xml"

_ARCHIVE_NAME = re.compile(r"\.(?:w?arc(?:\.w[ae]t)?|wacz)(?:\.gz|\.zstd?)?(?:\.open)?$", re.I)
_PAGE_NAME = re.compile(r"\.(?:[smx]?html?|[mx]ht)(?:\.gz|\.zstd?)?$", re.I)
_WORKBOOK_NAME = re.compile(r"\.(?:xl[st][xm]?|xlsb|f?o[dt]s|[ct]sv|tab)(?:\.gz|\.zstd?)?$", re.I)
_HTML_OPENING = re.compile(
    r"<(?:!doctype\s+html|(?:html|head|body|table|meta|script|style|title|link|div|p|h[1-6]|a|b|br"
    r"|span|font|center|form|img|ul|main|section|article|header|figure|frameset|iframe)[\s/>])",
    re.IGNORECASE,
)
_HTML_ANYWHERE = re.compile(r"<(?:!doctype\s+html|html|body)[\s>]", re.IGNORECASE)
_TABLE_TAG = re.compile(rb"<(?:table[\s/>]|\0t\0a\0b\0l\0e\0)", re.IGNORECASE)
_WORKBOOK_TYPE = re.compile(r"excel|spreadsheet|[/-](?:csv|tsv|xlsx?)$|(?:comma|tab)-separated")


class Format(Enum):
    WARC = auto()
    ARC = auto()
    ZIP = auto()
    HTML = auto()
    WORKBOOK = auto()
    UNKNOWN = auto()


class Claim(Enum):
    """What a name or a media type calls some bytes."""

    PAGE = auto()
    WORKBOOK = auto()
    OTHER = auto()
    NOTHING = auto()


def document_type(file: IO[bytes], claim: Claim) -> str | None:
    """The media type of the workbook in `file`; HTML for any page; None for anything else.

    What is claimed to be a workbook counts even if it is damaged, or is text without regular rows,
    so that its reader can say what is wrong with it.
    """
    file.seek(0)
    head, claimed = file.read(HEAD_BYTES), claim is Claim.WORKBOOK
    if head.startswith(workbook_types.MAGIC):
        return workbook_types.binary_type(file, head, claimed)
    if kind := workbook_types.xml_type(head):
        return kind
    if claim is Claim.PAGE or looks_like_html(head) or is_mhtml(head):
        return HTML
    return None if claim is Claim.OTHER else workbook_types.text_type(head, claimed)


def format_of(file: IO[bytes], name: str, media_type: str) -> tuple[Format, str | None]:
    """Of an input, once inflated; with the media type of a page or workbook."""
    file.seek(0)
    head = file.read(HEAD_BYTES)
    if WARC.opens_record(head.lstrip(b"\r\n")):
        return Format.WARC, None
    if head.startswith(b"filedesc:"):
        return Format.ARC, None
    claim = Claim.WORKBOOK if is_called_workbook(name, media_type) else Claim.NOTHING
    if _PAGE_NAME.search(name) and is_text(head):
        claim = Claim.PAGE
    kind = document_type(file, claim)
    if kind == HTML:
        return Format.HTML, XHTML if name.lower().endswith((".xhtml", ".xht")) else HTML
    if kind and not is_archive_name(name):
        return Format.WORKBOOK, kind
    return Format.ZIP if head.startswith(workbook_types.ZIP) else Format.UNKNOWN, None


def has_table(body: bytes) -> bool:
    """Whether a page holds a `table` tag, in UTF-16 or any encoding that keeps to ASCII."""
    return search.has_table(body) if COMPILED else _TABLE_TAG.search(body) is not None


def is_archive_name(name: str) -> bool:
    return _ARCHIVE_NAME.search(name) is not None


def is_called_workbook(name: str, *media_types: str) -> bool:
    return bool(_WORKBOOK_NAME.search(name)) or any(map(_WORKBOOK_TYPE.search, media_types))


def is_known_name(name: str) -> bool:
    return is_archive_name(name) or is_called_workbook(name) or bool(_PAGE_NAME.search(name))


def looks_like_html(head: bytes) -> bool:
    text = roughly(head[:HEAD_BYTES])
    start = prologue_end(text)
    if _HTML_OPENING.match(text, start):
        return True
    is_markup = text.startswith("<", start) and not text.lstrip().startswith("<?xml")
    return is_markup and _HTML_ANYWHERE.search(text) is not None
