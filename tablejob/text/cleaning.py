"""A cell's clean text: what the author meant, without footnote marks and the page's furniture."""

import re
from typing import NamedTuple

from tablejob.core.cells import Cells
from tablejob.core.style import Stretch
from tablejob.text.footnotes import is_footnote
from tablejob.text.icon_names import yes_or_no
from tablejob.text.superscripts import ends_in_number, lowered

# Joiners stay between the letters of the scripts and pictures that need them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff"
    r"\ue000-\uf8ff]|(?<![^\x00-\u05ff])[\u200c\u200d]|[\u200c\u200d](?![^\x00-\u05ff])"
)
_RAISED_DIGITS = re.compile(r"([⁽⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?:[,˒][⁰¹²³⁴⁵⁶⁷⁸⁹]+)*⁾?)")
_PLAIN = 0


class TextPiece(NamedTuple):
    kind: int  # a `Stretch`, or 0
    text: str


def pieces_of(cells: Cells, cell: int) -> list[TextPiece]:
    """The text, cut at the edges of its outermost marked stretches."""
    stretches, pieces, end = cells.stretches, [], cells.end[cell]
    # They were added as they ended, so an outer one comes after those inside it.
    for at in range(cells.stretches_end[cell] - 3, cells.stretches_start(cell) - 1, -3):
        if stretches.at(at) != Stretch.LEADING and stretches.at(at + 2) <= end:
            pieces += _plain_pieces(cells.text.decoded(stretches.at(at + 2), end))[::-1]
            end = stretches.at(at + 1)
            pieces.append(
                TextPiece(stretches.at(at), cells.text.decoded(end, stretches.at(at + 2)))
            )
    return _plain_pieces(cells.text.decoded(cells.start[cell], end)) + pieces[::-1]


def clean_text(pieces: list[TextPiece], recurring: set[str], has_powers: bool = False) -> str:
    """`recurring` are the texts for screen readers and of buttons that say nothing of this cell.

    With `has_powers`, a raised digit after a number is no footnote's mark.
    """
    shown = "".join([text for kind, text in pieces if kind in (_PLAIN, Stretch.RAISED)]).strip()
    parts: list[str] = []
    before = ""
    for place in range(len(pieces)):
        kind, text = pieces[place]
        after = pieces[place + 1].text if place + 1 < len(pieces) else ""
        if kind == Stretch.RAISED:
            is_power = has_powers and ends_in_number(before)
            text = "" if not is_power and is_footnote(before, text, after) else text
        elif kind == Stretch.LOWERED:
            text = lowered(text) if before[-1:].isdigit() or before.endswith("/") else text
        elif kind != _PLAIN:
            text = _kept_of(kind, text, shown, recurring)
        parts.append(text)
        before = before[-40:] + text
    return tidily_spaced("".join(parts))


def tidily_spaced(text: str) -> str:
    """Without invisible characters, empty lines and runs of spaces."""
    if text.isprintable():
        return " ".join(text.split())
    visible = text if text.replace("\n", "").isprintable() else _INVISIBLE.sub("", text)
    lines = [" ".join(line.split()) for line in visible.split("\n")]
    return "\n".join([line for line in lines if line])


def clean_line(cells: Cells, cell: int) -> str:
    """For a caption or a heading, whose buttons and hints for screen readers always go."""
    pieces = pieces_of(cells, cell)
    return clean_text(pieces, {piece.text for piece in pieces}).replace("\n", " ")


def _kept_of(kind: int, text: str, shown: str, recurring: set[str]) -> str:
    if kind == Stretch.SPOKEN:
        is_twin = shown != "" and shown in text
        return "" if is_twin or (shown and text in recurring) else text
    if kind == Stretch.BUTTON:
        return "" if shown or text in recurring else text
    return yes_or_no(text) if kind == Stretch.FURNITURE and not shown else ""


def _plain_pieces(text: str) -> list[TextPiece]:
    """Digits that are raised by their own characters count as those that markup raises."""
    parts = [text] if text.isascii() else _RAISED_DIGITS.split(text)
    return [TextPiece(Stretch.RAISED * (n % 2), part) for n, part in enumerate(parts) if part]
