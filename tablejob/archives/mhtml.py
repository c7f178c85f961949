"""A page saved as one MIME message, which Excel writes and sites serve as ".xls"."""

import codecs
import email
import re

from tablejob.errors import Refused
from tablejob.text.charset import to_utf8

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*+((?:[\w-]++:.*+\n(?:[ \t]++\S.*+\n)*+)++)\s*?\n")
_MIME_TYPE = re.compile(rb"^content-type:\s*(?:multipart/related|text/html)", re.I | re.M)


def is_mhtml(head: bytes) -> bool:
    match = _HEADER.match(head, 0, 1 << 13)
    return bool(match and b"mime-version:" in match[1].lower() and _MIME_TYPE.search(match[1]))


def unwrapped(body: bytes) -> bytes:
    """The HTML parts of a message as one page, marked as UTF-8. Any other page stays as it is."""
    if not is_mhtml(body):
        return body
    try:
        parts = list(email.message_from_bytes(body.removeprefix(codecs.BOM_UTF8).lstrip()).walk())
    except RecursionError:
        raise Refused("bad-body", "The parts of the MHTML file are nested too deeply.") from None
    pages = [
        to_utf8(content, part.get_content_charset())
        for part in parts
        if part.get_content_type() == "text/html"
        and isinstance(content := part.get_payload(decode=True), bytes)
    ]
    if not pages:
        raise Refused("bad-body", "The MHTML file has no part that is HTML.")
    # Excel opens with a frameset for its sheets, after which a parser would ignore their tables.
    pages.sort(key=lambda page: b"<frameset" in page.lower())
    return codecs.BOM_UTF8 + b"\n".join(pages)
