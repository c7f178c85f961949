"""Decode a page as a browser would, after the WHATWG Encoding and HTML standards."""

import codecs
import re
from functools import cache

import chardetng_py
import webencodings

from tablejob.core.document import charset_label
from tablejob.errors import Refused
from tablejob.html import dom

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
# Browsers read these labels as wider encodings than Python's codecs of the same name.
_WIDER_CODECS = {"gbk": "gb18030", "iso-2022-jp": "iso2022_jp_ext"}
_WHATWG_NAMES = {"cp874": "windows-874", "cp932": "shift_jis", "cp949": "euc-kr"}
_JIS_AS_ON_WINDOWS = str.maketrans("〜‖−¢£¬", "～∥－￠￡￢")


def is_utf16(body: bytes, label: str | None) -> bool:
    """Whether the page must be decoded before its bytes can be searched for ASCII."""
    mark = _MARK.match(body)
    encoding = _MARKS[mark[1]] if mark else _encoding(label)
    return encoding in ("utf-16le", "utf-16be")


def to_utf8(body: bytes, label: str | None = None) -> bytes:
    """The page as valid UTF-8; `label` is the charset that its HTTP header gives.

    The order is: byte-order mark, valid non-ASCII UTF-8, header, meta tag, detection.
    """
    if mark := _MARK.match(body):
        return _decode(body[mark.end() :], _MARKS[mark[1]]).encode()
    encoding = _encoding(label)
    if encoding in ("utf-16le", "utf-16be") and b"\0" in body:
        return _decode(body, encoding).encode()
    if body.isascii():
        if b"\x1b" not in body:  # only ISO 2022 hides other scripts in ASCII, behind escapes
            return body
    elif (whole := _valid_utf8(body)) is not None:
        return whole
    return _decode(body, encoding or _declared_in(body) or _detect(body)).encode()


def _valid_utf8(body: bytes) -> bytes | None:
    """The body less a cut-off last character, if that is UTF-8 and more than ASCII."""
    if dom.READER.is_utf8(body):
        return body
    try:
        text, used = codecs.utf_8_decode(body, "strict", False)
    except UnicodeDecodeError:
        return None
    return None if text.isascii() else body[:used]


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


def _decode(body: bytes, encoding: str) -> str:
    if encoding == "replacement":
        raise Refused("charset", "The page is in an encoding that browsers refuse to decode.")
    if encoding.startswith("windows-"):
        return codecs.charmap_decode(body, "replace", _windows_table(encoding))[0]
    text: str = _codec(encoding).decode(body, "tablejob-browser")[0]
    return text.translate(_JIS_AS_ON_WINDOWS) if encoding in ("euc-jp", "iso-2022-jp") else text


def _codec(encoding: str) -> codecs.CodecInfo:
    if encoding in _WIDER_CODECS:
        return codecs.lookup(_WIDER_CODECS[encoding])
    codec: codecs.CodecInfo = webencodings.lookup(encoding).codec_info
    return codec


@cache
def _windows_table(encoding: str) -> str:
    """Browsers read the gaps in 0x80 to 0x9F as control characters; Python rejects them."""
    table = _codec(encoding).decode(bytes(range(256)), "replace")[0]
    return "".join(
        chr(byte) if char == "\ufffd" and byte < 0xA0 else char for byte, char in enumerate(table)
    )


def _vendor_character(error: UnicodeError) -> tuple[str, int]:
    """Decode the Microsoft extensions that browsers know and Python's codecs lack."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.start + 2]
    if error.encoding == "gb18030" and pair[0] == 0x80:
        return "€", error.start + 1
    if error.encoding == "euc_jp" and len(pair) == 2 and 0xA1 <= min(pair) <= max(pair) <= 0xFE:
        return _as_shift_jis(pair).decode("cp932", "replace")[0], error.start + 2
    if error.encoding == "big5hkscs" and len(text := pair.decode("cp950", "replace")) == 1:
        return text, error.start + len(pair)
    return "\ufffd", error.end


def _as_shift_jis(euc_pair: bytes) -> bytes:
    lead, trail = divmod((euc_pair[0] - 0xA1) * 94 + euc_pair[1] - 0xA1, 188)
    return bytes([lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41)])


codecs.register_error("tablejob-browser", _vendor_character)
