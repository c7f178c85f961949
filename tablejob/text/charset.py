"""Decode a page as a browser would, after the WHATWG Encoding and HTML standards."""

import codecs
import re
from array import array

import chardetng_py
import pyarrow as pa
import webencodings

from tablejob.core.document import charset_label
from tablejob.text.decoders import decode

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16le",
    codecs.BOM_UTF16_BE: "utf-16be",
}
# Some crawls put a spare line end before the body, and so before its mark.
_MARK = re.compile(rb"[\r\n]{0,4}(%s)" % b"|".join(_MARKS))
_META_OR_INERT = re.compile(
    rb"<(?:(!--)|(script|style|textarea|title)[\s>]|meta[\s/]((?:\"[^\"<]*\"|[^<>])*+))", re.I
)
_ATTRIBUTE = re.compile(rb"""([^\s=/]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*))""")
_XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([^"'>]+)""")
_NON_ASCII_RUN = re.compile(rb"[\x80-\xff][^<]{0,2000}")
_DETECTION_BYTES = 1 << 16

# A page that was legible enough to show its meta tag cannot be in these.
_META_OVERRIDES = {"utf-16le": "utf-8", "utf-16be": "utf-8", "x-user-defined": "windows-1252"}
# chardetng_py gives Python's names.
_WHATWG_NAMES = {"cp874": "windows-874", "cp932": "shift_jis", "cp949": "euc-kr"}


def to_utf8(body: bytes, label: str | None = None) -> bytes:
    """The page as valid UTF-8; `label` is the charset that its HTTP header gives.

    The order is: byte-order mark, valid non-ASCII UTF-8, header, meta tag, detection.
    """
    if mark := _MARK.match(body):
        if mark[1] == codecs.BOM_UTF8 and _is_utf8(body):
            return body[mark.end() :]
        return decode(body[mark.start(1) :], _MARKS[mark[1]])
    encoding = _encoding(label)
    if encoding in ("utf-16le", "utf-16be") and b"\0" in body:
        return decode(body, encoding)
    if body.isascii():
        if b"\x1b" not in body:  # only ISO 2022 hides other scripts in ASCII, behind escapes
            return body
    elif (whole := _valid_utf8(body)) is not None:
        return whole
    return decode(body, encoding or _declared_in(body) or _detect(body))


def _valid_utf8(body: bytes) -> bytes | None:
    """The body less a cut-off last character, if that is UTF-8 and more than ASCII."""
    if _is_utf8(body):
        return body
    try:
        text, used = codecs.utf_8_decode(body, "strict", False)
    except UnicodeDecodeError:
        return None
    return None if text.isascii() else body[:used]


def _is_utf8(body: bytes) -> bool:
    """Arrow checks without decoding, which is several times as fast as Python."""
    buffers = [None, pa.py_buffer(array("q", [0, len(body)])), pa.py_buffer(body)]
    try:
        pa.Array.from_buffers(pa.large_string(), 1, buffers).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _encoding(label: str | None) -> str | None:
    encoding = webencodings.lookup(label) if label and label.isascii() else None
    return encoding.name if encoding else None


def _declared_in(body: bytes) -> str | None:
    """The first usable meta tag, wherever it stands, else the XML declaration."""
    position = 0
    while match := _META_OR_INERT.search(body, position):
        comment, raw_text_tag, attributes = match.groups()
        position = match.end()
        if comment or raw_text_tag:
            closer = re.compile(b"-->" if comment else b"</" + raw_text_tag.lower(), re.I)
            end = closer.search(body, position - 2)
            position = end.end() if end else len(body)
        elif encoding := _encoding(_meta_label(attributes)):
            return _META_OVERRIDES.get(encoding, encoding)
    declaration = _XML_DECLARATION.match(body)
    encoding = _encoding(declaration[1].decode("latin-1")) if declaration else None
    return encoding and _META_OVERRIDES.get(encoding, encoding)


def _meta_label(markup: bytes) -> str | None:
    attributes = {
        name.lower(): b"".join(values).decode("latin-1")
        for name, *values in reversed(_ATTRIBUTE.findall(markup[:1024]))
    }
    if b"charset" in attributes:
        return attributes[b"charset"].strip("\"'/; ")
    if attributes.get(b"http-equiv", "").strip().lower() == "content-type":
        return charset_label(attributes.get(b"content"))
    return None


def _detect(body: bytes) -> str:
    """Guess with Firefox's detector, which is shown the text and spared the markup."""
    sample = bytearray()
    for run in _NON_ASCII_RUN.finditer(body):
        lead_in = body[max(run.start() - 16, 0) : run.start()].rpartition(b"<")[2]
        sample += lead_in + run[0] + b" "
        if len(sample) > _DETECTION_BYTES:
            break
    if _mostly_utf8(bytes(sample)):
        return "utf-8"
    guess = chardetng_py.detect(bytes(sample) or body)
    return _encoding(_WHATWG_NAMES.get(guess, guess)) or "windows-1252"


def _mostly_utf8(sample: bytes) -> bool:
    """A few stray bytes must not turn a page of UTF-8 into nonsense."""
    text = sample.decode("utf-8", "replace")
    errors = text.count("\ufffd")
    non_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return non_ascii - errors > 3 * errors
