"""What speaks for or against a text above a table as its title. Each clue has a learned weight."""

from tablejob.core.style import bit_names
from tablejob.html.purposes import Purpose
from tablejob.text.traits import TEXTUAL, Trait

LONG_LINE = 110  # in characters
_SHORT_LINE = 60
_SHORT_SENTENCE = 40
_EMPHASISED = Purpose.BOLD | Purpose.BIG | Purpose.CALLED_TITLE | Purpose.CAPTION


class ClueBits:
    def __init__(self) -> None:
        # Of a heading. A far one lies beyond the lines that were read,
        self.HEADING, self.TOP_HEADING, self.FIRST_HEADING = 1 << 0, 1 << 1, 1 << 2
        self.HEADING_OVER_TABLE, self.HEADING_OVER_HEADING = 1 << 3, 1 << 4
        self.FAR_HEADING = 1 << 5
        # and may be many elements further out than the table, or further in.
        self.OUTER_HEADING, self.WRAPPED_HEADING = 1 << 6, 1 << 7
        # Of any other line: its markup,
        self.LINE, self.EMPHASISED, self.BOLD, self.CAPTION = 1 << 8, 1 << 9, 1 << 10, 1 << 11
        self.CALLED_TITLE, self.UNDER_TITLE, self.SMALL = 1 << 12, 1 << 13, 1 << 14
        self.ITALIC, self.CENTRED, self.LINK, self.ITEM = 1 << 15, 1 << 16, 1 << 17, 1 << 18
        self.QUOTED, self.CELL = 1 << 19, 1 << 20
        # its text,
        self.COLON, self.PROSE, self.KEYED, self.BRACKETED = 1 << 21, 1 << 22, 1 << 23, 1 << 24
        self.LOWER_CASE, self.UPPER_CASE, self.ONE_WORD = 1 << 25, 1 << 26, 1 << 27
        self.FIGURES, self.LONG, self.NUMBERED = 1 << 28, 1 << 29, 1 << 30
        # and its place.
        self.FIRST, self.LATE, self.SIBLING, self.OUTER = 1 << 31, 1 << 32, 1 << 33, 1 << 34
        self.OVER_PROSE, self.OVER_TABLE, self.OVER_EMPHASIS = 1 << 35, 1 << 36, 1 << 37
        self.UNDER_HEADING, self.UNDER_ALIKE = 1 << 38, 1 << 39
        # Of a heading or a line that is joined with the next, or the next two.
        self.JOINED, self.JOINED_TWICE, self.JOINED_TO_HEADING = 1 << 40, 1 << 41, 1 << 42
        self.JOINED_TO_LABEL, self.JOINED_IN_ELEMENT = 1 << 43, 1 << 44
        self.JOINS_BRACKETED, self.JOINS_EMPHASISED = 1 << 45, 1 << 46
        self.JOINS_CENTRED, self.JOINS_KEYED = 1 << 47, 1 << 48


Clue = ClueBits()
CLUE_NAMES = bit_names(Clue, -1)


def markup_clues(purpose: int) -> int:
    clues = Clue.LINE | (Clue.EMPHASISED if purpose & _EMPHASISED else 0)
    clues |= Clue.BOLD if purpose & Purpose.BOLD else 0
    clues |= Clue.CAPTION if purpose & Purpose.CAPTION else 0
    clues |= Clue.CALLED_TITLE if purpose & Purpose.CALLED_TITLE else 0
    clues |= Clue.UNDER_TITLE if purpose & Purpose.UNDER_TITLE else 0
    clues |= Clue.SMALL if purpose & Purpose.SMALL else 0
    clues |= Clue.ITALIC if purpose & Purpose.ITALIC else 0
    clues |= Clue.CENTRED if purpose & Purpose.CENTRED else 0
    clues |= Clue.LINK if purpose & Purpose.LINK else 0
    clues |= Clue.ITEM if purpose & Purpose.ITEM else 0
    clues |= Clue.QUOTED if purpose & Purpose.QUOTED else 0
    return clues | (Clue.CELL if purpose & Purpose.CELL else 0)


def text_clues(text: str, traits: int) -> int:
    size = len(text)
    clues = Clue.COLON if traits & Trait.COLON else Clue.KEYED if traits & Trait.KEYED else 0
    is_sentence = traits & Trait.FULL_STOP != 0 and size > _SHORT_SENTENCE
    clues |= Clue.PROSE if is_sentence or size > LONG_LINE else 0
    clues |= Clue.BRACKETED if traits & Trait.BRACKETED else 0
    clues |= Clue.LOWER_CASE if traits & Trait.LOWER_CASE else 0
    clues |= Clue.UPPER_CASE if traits & Trait.UPPER else 0
    clues |= Clue.ONE_WORD if traits & Trait.ONE_WORD and text.isascii() else 0
    clues |= 0 if traits & TEXTUAL else Clue.FIGURES
    return clues | (Clue.LONG if size > _SHORT_LINE else 0)


def joining_clues(upper: int, lower: int) -> int:
    """From the clues of the two lines."""
    clues = Clue.JOINED | (Clue.JOINED_TO_HEADING if upper & Clue.HEADING else 0)
    clues |= Clue.JOINED_TO_LABEL if upper & (Clue.NUMBERED | Clue.COLON) else 0
    clues |= Clue.JOINS_BRACKETED if lower & Clue.BRACKETED else 0
    clues |= Clue.JOINS_EMPHASISED if lower & (Clue.EMPHASISED | Clue.HEADING) else 0
    clues |= Clue.JOINS_CENTRED if lower & Clue.CENTRED else 0
    return clues | (Clue.JOINS_KEYED if lower & (Clue.COLON | Clue.KEYED) else 0)
