"""The decoders of the WHATWG Encoding standard, which selectolax exports from Lexbor."""

from ctypes import CDLL, CFUNCTYPE, c_char_p, c_int, c_size_t, c_uint, c_void_p, string_at
from functools import cache

from selectolax import lexbor

from tablejob.errors import Refused

_LEXBOR = CDLL(lexbor.__file__)
_Receiver = CFUNCTYPE(c_uint, c_void_p, c_size_t, c_void_p)
_by_label = CFUNCTYPE(c_void_p, c_char_p, c_size_t)(("lxb_encoding_data_by_pre_name", _LEXBOR))
_number_of = CFUNCTYPE(c_int, c_void_p)(("lxb_encoding_data_encoding_noi", _LEXBOR))
_convert = CFUNCTYPE(c_uint, c_char_p, c_size_t, c_int, c_int, _Receiver, c_void_p)(
    ("lxb_engine_encoding_from_to", _LEXBOR)
)


def decode(body: bytes, encoding: str) -> bytes:
    """As UTF-8, less a byte-order mark, and with U+FFFD for what is not in `encoding`."""
    if encoding == "replacement":
        raise Refused("charset", "The page is in an encoding that browsers refuse to decode.")
    parts: list[bytes] = []

    def receive(start: int, size: int, _: int | None) -> int:
        parts.append(string_at(start, size))
        return 0

    _convert(body, len(body), _number(encoding), _number("utf-8"), _Receiver(receive), None)
    return b"".join(parts)


@cache
def _number(encoding: str) -> int:
    return int(_number_of(_by_label(encoding.encode(), len(encoding))))
