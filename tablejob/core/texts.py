# cython: wraparound=False
"""A list of strings in one buffer, as Arrow lays it out."""

from tablejob.core.buffers import Buffer, Ints


class Texts:
    """Write a text to `data`, then `close` it. Text n lies from `ends[n]` to `ends[n + 1]`."""

    def __init__(self, room: int = 16, byte_room: int = 0) -> None:
        self.data = Buffer(byte_room or 8 * room)
        self.ends = Ints(room + 1)
        self.ends.append(0)
        self.size = 0

    def close(self) -> None:
        self.ends.append(self.data.size)
        self.size += 1

    def append(self, text: str) -> None:
        self.data.write(text.encode("utf-8", "replace"))
        self.close()

    def copy(self, source: Buffer, start: int, end: int) -> None:
        self.data.copy(source, start, end)
        self.close()

    def extend(self, others: "Texts") -> None:
        shift = self.data.size
        self.data.copy(others.data, 0, others.end(others.size - 1))
        for number in range(others.size):
            self.ends.append(shift + others.end(number))
        self.size += others.size

    def cut(self, size: int) -> None:
        """Keep only the first texts."""
        self.size = size
        self.ends.cut(size + 1)
        self.data.cut(self.end(size - 1))

    def bytes_held(self) -> int:
        return self.data.size + 4 * self.size

    def start(self, number: int) -> int:
        return self.ends.data[number]

    def end(self, number: int) -> int:
        return self.start(number + 1)

    def text(self, number: int) -> str:
        return self.data.decoded(self.start(number), self.end(number))

    def to_list(self) -> list[str]:
        return [self.text(number) for number in range(self.size)]
