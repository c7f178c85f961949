# cython: wraparound=False
"""Write text as a browser shows it: white space collapsed, and a line for each block."""

from tablejob.core.buffers import Buffer, byte_set

_LINE_BREAK, _SPACE = b"\n "
_IS_SPACE = byte_set(b" \t\n\v\f\r\x1c\x1d\x1e\x1f")


class LineWriter:
    """Writes one text after another to `out`, with no white space at either end of any."""

    def __init__(self, out: Buffer) -> None:
        self.out = out
        self.start = 0
        self.characters = 0
        self._gap = 0  # the byte that must stand before the next letter, if any

    def begin(self) -> None:
        self.start, self.characters, self._gap = self.out.size, 0, 0

    def break_line(self) -> None:
        self._gap = _LINE_BREAK

    def leave_space(self) -> None:
        self._gap = self._gap or _SPACE

    def has_gap(self) -> bool:
        return self._gap != 0

    def write(self, raw: Buffer, start: int, end: int) -> int:
        """Gives the number of characters that were not white space."""
        out = self.out
        out.reserve(end - start + 1)
        at, size, gap, letters, gaps = start, out.size, self._gap, 0, 0
        while at < end:
            byte = raw.data[at]
            space = _space_length(raw, at, end)
            if space:
                gap = gap or _SPACE
                at += space
                continue
            if gap and size > self.start:
                out.data[size] = gap
                size, gaps = size + 1, gaps + 1
            out.data[size] = byte
            letters += byte & 0xC0 != 0x80
            at, size, gap = at + 1, size + 1, 0
        out.cut(size)
        self._gap = gap
        self.characters += letters + gaps
        return letters


def count_letters(raw: Buffer, start: int, end: int) -> int:
    letters, at = 0, start
    while at < end:
        space = _space_length(raw, at, end)
        letters += not space and raw.data[at] & 0xC0 != 0x80
        at += space or 1
    return letters


def _space_length(raw: Buffer, at: int, end: int) -> int:
    """The bytes of the white space character at `at`, no-break spaces included; else 0."""
    byte = raw.data[at]
    return _wide_space_length(raw, at, end) if byte >= 0xC2 else _IS_SPACE[byte]


def _wide_space_length(raw: Buffer, at: int, end: int) -> int:
    byte = raw.data[at]
    if byte == 0xC2:
        return 2 if at + 1 < end and raw.data[at + 1] in (0x85, 0xA0) else 0
    if not 0xE1 <= byte <= 0xE3 or at + 2 >= end:
        return 0
    code = (byte & 0x0F) << 12 | (raw.at(at + 1) & 0x3F) << 6 | raw.at(at + 2) & 0x3F
    return (
        3
        if 0x2000 <= code <= 0x200A or code in (0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000)
        else 0
    )
