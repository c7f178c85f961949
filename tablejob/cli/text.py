"""Text for a terminal."""

from collections.abc import Sequence

from wcwidth import wcswidth, wcwidth

from tablejob.text.controls import CONTROL


def printable(text: str) -> str:
    return CONTROL.sub("\ufffd", text.replace("\n", " ").replace("\t", " "))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def aligned(
    rows: Sequence[Sequence[str]], widest: int = 200, right_from: int | None = None
) -> list[str]:
    """Rows as lines with their columns lined up; those from `right_from` on to the right."""
    cut = [[_shortened(printable(text), widest) for text in row] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*cut, strict=True)]

    def padded(number: int, text: str) -> str:
        gap = " " * (widths[number] - wcswidth(text))
        return gap + text if right_from is not None and number >= right_from else text + gap

    return ["  ".join(padded(*entry) for entry in enumerate(row)).rstrip() for row in cut]


def _shortened(text: str, widest: int) -> str:
    if wcswidth(text) <= widest:
        return text
    used = 0
    for end, char in enumerate(text):
        if (used := used + wcwidth(char)) >= widest:
            return text[:end] + "…"
    return text
