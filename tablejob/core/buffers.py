# cython: wraparound=False
"""Flat arrays that grow. Compiled code sees their items as C values."""

from array import array
from typing import TypeAlias

from tablejob.core.compiled import COMPILED

# When compiled, these are typed memoryviews,
IntArray: TypeAlias = "array[int]"
LongArray: TypeAlias = "array[int]"
FloatArray: TypeAlias = "array[float]"
# and these are C strings, the second one to write to.
Word: TypeAlias = bytes
Place: TypeAlias = bytearray

_INT, _LONG, _FLOAT = array("i", [0]), array("q", [0]), array("d", [0.0])
_BYTE = bytearray(1)
_IS_COMPILED = int(COMPILED)
_SLAB = 4096
_slab, _slab_used = _INT * _SLAB, 0
_MOST_ITEMS = 2**31 - 1  # offsets are 32 bits wide, here and in Arrow
_HASH_MASK = 2**43 - 1  # so that a step of the hash stays within 63 bits


def new_ints(size: int) -> IntArray:
    """All zeros. Compiled, a part of an array costs far less than a new one."""
    global _slab, _slab_used
    if size > _SLAB // 4 or not _IS_COMPILED:
        return _INT * size
    if _slab_used + size > _SLAB:
        _slab, _slab_used = _INT * _SLAB, 0
    _slab_used += size
    return _slab[_slab_used - size : _slab_used]


def new_longs(size: int) -> LongArray:
    return _LONG * size


def new_floats(size: int) -> FloatArray:
    return _FLOAT * size


def widened(old: IntArray, size: int) -> IntArray:
    new = new_ints(size)
    for at in range(len(old)):
        new[at] = old[at]
    return new


def widened_longs(old: LongArray, size: int) -> LongArray:
    new = new_longs(size)
    for at in range(len(old)):
        new[at] = old[at]
    return new


def byte_set(members: bytes) -> IntArray:
    """For each byte, whether it is one of these."""
    table = new_ints(256)
    for member in members:
        table[member] = True
    return table


def hashed(before: int, item: int) -> int:
    """One step of the hash by which compiled code compares and looks up short texts."""
    return (before * 1000003 + item + 1) & _HASH_MASK


def folded(whole_hash: int) -> int:
    """A hash in 31 bits, to be held in an array of ints."""
    return (whole_hash ^ (whole_hash >> 31)) & 0x7FFFFFFF


class Ints:
    """A list of 32-bit integers: the first `size` items of `data`."""

    data: IntArray
    size: int

    def __init__(self, room: int = 16) -> None:
        self.data = new_ints(max(room, 1))
        self.size = 0

    def append(self, item: int) -> None:
        if self.size == len(self.data):
            self._widen()
        self.data[self.size] = item
        self.size += 1

    def extend(self, others: "Ints") -> None:
        for at in range(others.size):
            self.append(others.data[at])

    def remove(self, place: int) -> int:
        item = self.at(place)
        self.size -= 1
        for at in range(place, self.size):
            self.data[at] = self.data[at + 1]
        return item

    def pop(self) -> int:
        self.size -= 1
        return self.at(self.size)

    def cut(self, size: int) -> None:
        self.size = size

    def at(self, place: int) -> int:
        return self.data[place]

    def last(self) -> int:
        return self.at(self.size - 1)

    def count(self, item: int) -> int:
        found = 0
        for at in range(self.size):
            found += self.data[at] == item
        return found

    def holds(self, item: int) -> bool:
        at = 0
        while at < self.size and self.data[at] != item:
            at += 1
        return at < self.size

    def rank(self, item: int, low: int = 0, high: int = -1) -> int:
        """Where the list is sorted, the place of the first item that is not below this one."""
        high = self.size if high < 0 else high
        while low < high:
            middle = (low + high) >> 1
            if self.data[middle] < item:
                low = middle + 1
            else:
                high = middle
        return low

    def total(self) -> int:
        total = 0
        for at in range(self.size):
            total += self.data[at]
        return total

    def distinct(self) -> int:
        """How many different items there are. Quadratic, so only for a few."""
        found = 0
        for at in range(self.size):
            first = 0
            while self.data[first] != self.data[at]:
                first += 1
            found += first == at
        return found

    def commonest(self) -> int:
        """Of a few items; of equally common ones, the first."""
        best = most = 0
        for at in range(self.size):
            times = self.count(self.data[at])
            if times > most:
                best, most = self.data[at], times
            if 2 * most >= self.size:
                break
        return best

    def to_list(self) -> list[int]:
        return [self.data[at] for at in range(self.size)]

    def view(self) -> memoryview:
        return memoryview(self.data[: self.size])

    def _widen(self) -> None:
        """Apart from `append`, since a compiled function pays for each array that it may assign."""
        self.data = widened(self.data, _larger(self.size + 1))


class Buffer:
    """Bytes, mostly UTF-8: the first `size` of `data`, which moves when it grows."""

    data: Place
    size: int
    room: int
    _bytes: bytearray

    def __init__(self, room: int = 256) -> None:
        self.size, self.room = 0, room
        self._bytes = _BYTE * self.room
        self.data = self._bytes

    def reserve(self, more: int) -> None:
        """Make room, so that `more` bytes can be written to `data` behind `size`."""
        if self.size + more > self.room:
            self._widen(self.size + more)

    def append(self, byte: int) -> None:
        if self.size == self.room:
            self.reserve(1)
        self.data[self.size] = byte
        self.size += 1

    def write(self, text: bytes) -> None:
        self.reserve(len(text))
        size = self.size
        source: Word = text
        for at in range(len(text)):
            self.data[size + at] = source[at]
        self.size = size + len(text)

    def copy(self, source: "Buffer", start: int, end: int) -> None:
        self.reserve(end - start)
        size = self.size
        into, whole = self.data, source.data
        for at in range(end - start):
            into[size + at] = whole[start + at]
        self.size = size + end - start

    def cut(self, size: int) -> None:
        """Also to count bytes that were written to `data` after `reserve`."""
        self.size = size

    def at(self, place: int) -> int:
        return self.data[place]

    def starts_with(self, start: int, end: int, text: Word) -> bool:
        at, length = 0, len(text)
        if end - start < length:
            return False
        while at < length and self.data[start + at] == text[at]:
            at += 1
        return at == length

    def ends_with(self, start: int, end: int, text: Word) -> bool:
        return end - start >= len(text) and self.starts_with(end - len(text), end, text)

    def equals(self, start: int, end: int, text: Word) -> bool:
        return end - start == len(text) and self.starts_with(start, end, text)

    def find(self, start: int, end: int, text: Word) -> int:
        """Where `text` first stands between two offsets; -1 if nowhere."""
        first = text[0]
        for at in range(start, end - len(text) + 1):
            if self.data[at] == first and self.starts_with(at, end, text):
                return at
        return -1

    def repeats(self, start: int, other_start: int, length: int) -> bool:
        at = 0
        while at < length and self.data[start + at] == self.data[other_start + at]:
            at += 1
        return at == length

    def hash(self, start: int, end: int, before: int = 0) -> int:
        for at in range(start, end):
            before = hashed(before, self.data[at])
        return before

    def write_number(self, number: int, digits: int = 1) -> None:
        """One that is not negative, with zeros before it if it has fewer digits."""
        if number >= 10 or digits > 1:
            self.write_number(number // 10, digits - 1)
        self.append(48 + number % 10)

    def part(self, start: int, end: int) -> bytes:
        return b"" + self.data[start:end]  # compiled, `bytes(...)` would be a call

    def decoded(self, start: int, end: int) -> str:
        return self.data[start:end].decode("utf-8", "replace")

    def view(self) -> memoryview:
        return memoryview(self._bytes)[: self.size]

    def _widen(self, needed: int) -> None:
        room = _larger(needed)
        self._bytes = self._bytes.ljust(room, b"\0")
        self.data, self.room = self._bytes, room


def _larger(needed: int) -> int:
    if needed > _MOST_ITEMS:
        raise MemoryError("An array would have more than 2**31 items.")
    return min(2 * needed, _MOST_ITEMS)
