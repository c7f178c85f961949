"""Undo the transfer and content encodings of an HTTP body.

Crawlers often store the decoded body under the original headers, so a header is believed only
where the bytes agree with it.
"""

import re
from collections.abc import Mapping

import brotli

from tablejob.archives.codecs import CORRUPT, DEFLATE, GZIP, ZLIB, ZSTD, Codec
from tablejob.archives.plain_text import is_text
from tablejob.errors import Refused

_CHUNK_SIZE = re.compile(rb"[\r\n]{0,2}([0-9A-Fa-f]{1,16})[ \t]*(?:;[^\r\n]*)?\r?\n")
_CODINGS = re.compile(r"gzip|deflate|zstd|\bbr\b")
_CORRUPT: tuple[type[Exception], ...] = (*CORRUPT, brotli.error)
_SPARE_LINE_ENDS = b"\r\n"


def decode_body(body: bytes, headers: Mapping[str, str], limit: int) -> tuple[bytes, bool]:
    """The body as the server meant it, and whether it is whole."""
    transfer = headers.get("transfer-encoding", "").lower()
    if not transfer and "content-encoding" not in headers:
        return body, True
    whole = True
    if "chunked" in transfer:
        body, whole = _unchunked(body)
    codings = _CODINGS.findall(f"{headers.get('content-encoding', '').lower()},{transfer}")
    for coding in reversed(codings):
        body, finished = _decoded(body, coding, limit)
        whole &= finished
    return body, whole


def inflate(data: bytes, codec: Codec, limit: int) -> tuple[bytes, bool]:
    """All members of `data`, and whether the last one is whole."""
    parts, room = [], limit + 1
    while True:
        member = codec.start()
        parts.append(member.decompress(data, room))
        if not (room := room - len(parts[-1])):
            raise Refused.too_large(limit)
        data = member.unused_data if member.eof else b""
        if codec not in (GZIP, ZSTD) or not data.startswith(codec.magic):
            return b"".join(parts), member.eof


def _unchunked(body: bytes) -> tuple[bytes, bool]:
    # Not warcio's reader: it leaves chunk sizes in a body that has trailers or bare line feeds,
    # and does not tell when one is cut off.
    chunks: list[bytes] = []
    at = 0
    while match := _CHUNK_SIZE.match(body, at):
        size = int(match[1], 16)
        if size == 0:
            return (b"".join(chunks), True) if chunks or len(body) < 64 else (body, True)
        at = min(match.end() + size, len(body))
        chunks.append(body[match.end() : at])
    if not chunks or (len(chunks) == 1 and len(body) - at > 16):
        return body, True
    return b"".join(chunks) + (body[at:] if len(body) - at > 16 else b""), False


def _decoded(body: bytes, coding: str, limit: int) -> tuple[bytes, bool]:
    try:
        for codec in (GZIP, ZSTD):
            if body[:16].lstrip(_SPARE_LINE_ENDS).startswith(codec.magic):
                return inflate(body.lstrip(_SPARE_LINE_ENDS), codec, limit)
        if coding in ("gzip", "zstd"):
            return body, True
        if coding == "br":
            decoded, whole = _unbrotli(body, limit)
        else:
            has_header = len(body) > 1 and body[0] & 15 == 8 and int.from_bytes(body[:2]) % 31 == 0
            decoded, whole = inflate(body, ZLIB if has_header else DEFLATE, limit)
    except _CORRUPT as error:
        if is_text(body):
            return body, True
        raise Refused("bad-body", f"The body is not valid {coding}: {error}.") from None
    # These two have no magic number, and plain text can pass for the start of either.
    return (body, True) if not (whole and decoded) and is_text(body) else (decoded, whole)


def _unbrotli(body: bytes, limit: int) -> tuple[bytes, bool]:
    decompressor = brotli.Decompressor()
    parts: list[bytes] = []
    size = 0
    while part := decompressor.process(b"" if parts else body, output_buffer_limit=1 << 20):
        parts.append(part)
        if (size := size + len(part)) > limit:
            raise Refused.too_large(limit)
        if decompressor.is_finished():
            break
    return b"".join(parts), decompressor.is_finished()
