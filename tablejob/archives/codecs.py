"""The compressions that archives come in, behind one interface."""

import sys
from collections.abc import Callable
from functools import partial
from typing import IO, NamedTuple, Protocol, cast

from isal import igzip_lib

from tablejob.errors import InputFailed

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CORRUPT = cast(tuple[type[Exception], ...], (igzip_lib.IsalError, zstd.ZstdError))
_ZSTD_DICTIONARY_FRAME = b"\x5d\x2a\x4d\x18"
_MAX_DICTIONARY_BYTES = 32 << 20


class Decompressor(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes | memoryview, /, max_length: int) -> bytes: ...


class Codec(NamedTuple):
    """`start` makes a decompressor for one member: a gzip member or a zstd frame."""

    name: str
    magic: bytes
    start: Callable[[], Decompressor]

    def opening(self, data: bytes | memoryview, size: int) -> bytes:
        """Up to `size` bytes of what `data` holds, as far as it is sound."""
        found = b""
        try:
            while data and len(found) < size:
                member = self.start()
                found += member.decompress(data, size - len(found))
                data = member.unused_data if member.eof else b""
        except CORRUPT:
            pass
        return found


GZIP = Codec("gzip", b"\x1f\x8b\x08", partial(igzip_lib.IgzipDecompressor, igzip_lib.DECOMP_GZIP))
ZLIB = Codec("zlib", b"\x78", partial(igzip_lib.IgzipDecompressor, igzip_lib.DECOMP_ZLIB))
DEFLATE = Codec("deflate", b"", igzip_lib.IgzipDecompressor)
ZSTD = Codec("zstd", b"\x28\xb5\x2f\xfd", zstd.ZstdDecompressor)


def codec_of(file: IO[bytes]) -> tuple[Codec | None, int]:
    """The compression of a file, if any, and where its first member starts."""
    file.seek(0)
    head = file.read(8)
    if head.startswith(_ZSTD_DICTIONARY_FRAME):
        size = int.from_bytes(head[4:], "little")
        return _with_dictionary(file.read(min(size, _MAX_DICTIONARY_BYTES))), 8 + size
    return next((codec for codec in (GZIP, ZSTD) if head.startswith(codec.magic)), None), 0


def _with_dictionary(content: bytes) -> Codec:
    if content.startswith(ZSTD.magic):
        content = ZSTD.opening(content, _MAX_DICTIONARY_BYTES)
    try:
        dictionary = zstd.ZstdDict(content)
    except ValueError:
        raise InputFailed("corrupt", "The archive's zstd dictionary is damaged.") from None
    return ZSTD._replace(start=partial(zstd.ZstdDecompressor, dictionary))
