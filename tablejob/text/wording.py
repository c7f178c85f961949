"""The traits of a text that come from its words, and from how it starts and ends."""

from tablejob.core.buffers import hashed
from tablejob.core.vocabulary import Vocabulary
from tablejob.text import words
from tablejob.text.characters import codes_of, plain
from tablejob.text.scanner import Scanner
from tablejob.text.traits import Character, Trait

_YES, _NO, _MISSING, _TOTAL, _LABEL, _ENDING, _NOTE = (1 << place for place in range(7))
_LISTS = {
    _YES: words.TRUE,
    _NO: words.FALSE,
    _MISSING: words.MISSING,
    _TOTAL: words.TOTALS,
    _LABEL: words.LABELS,
    _ENDING: words.LABEL_ENDINGS,
    _NOTE: words.NOTES,
}
_WORDS = Vocabulary(
    {
        plain(word): sum(bit for bit, some in _LISTS.items() if word in some)
        for listed in _LISTS.values()
        for word in listed
    }
)

_LONGEST_MARK = 12
_LONGEST_ENDING = 3
_LONGEST_KEY = 24
_DAGGER, _DOUBLE_DAGGER, _REFERENCE, _FULL_STOP, _ELLIPSIS, _PROLONGED = codes_of("†‡※。…ー")
_OPEN, _CLOSE, _OPEN_SQUARE, _CLOSE_SQUARE, _COLON, _POINT, _HASH, _STAR = b"()[]:.#*"
_DASH, _SLASH, _X = b"-/x"


def mark_traits(scanner: Scanner) -> int:
    """For a text with no digit: those of a mark, or 0 if it is words."""
    listed = _WORDS.find(scanner.hash(0, scanner.size)) if scanner.size <= _LONGEST_MARK else 0
    if listed & _MISSING or _is_dashes(scanner):
        return Trait.MARK | Trait.FILLER | Trait.MISSING
    traits = Trait.YES if listed & _YES else Trait.NO if listed & _NO else 0
    if scanner.any_bits & Character.LETTER:
        return traits and traits | Trait.MARK
    return traits | Trait.MARK | (Trait.FILLER if scanner.size <= _LONGEST_MARK else 0)


def vocabulary_traits(scanner: Scanner) -> int:
    """By its first and last word, or all of them as one: Chinese labels are often spaced out."""
    first = last = joined = 0
    scanner.move_to(0)
    while not scanner.is_done() and scanner.code() != _OPEN:
        start = scanner.at
        if scanner.take_letters():
            first, last = first or scanner.word, scanner.word
            for at in range(start, scanner.at):
                joined = hashed(joined, scanner.codes[at])
        else:
            scanner.move_to(start + 1)
    if (_WORDS.find(first) | _WORDS.find(joined)) & _TOTAL:
        return Trait.TOTAL
    is_label = (_WORDS.find(first) | _WORDS.find(last)) & _LABEL != 0
    return Trait.LABEL if is_label or _has_label_ending(scanner, scanner.at) else 0


def is_note(scanner: Scanner) -> bool:
    """Whether the text starts as footnotes and sources do."""
    if scanner.codes[0] in (_STAR, _DAGGER, _DOUBLE_DAGGER, _REFERENCE):
        return True
    scanner.move_to(0)
    scanner.take(_OPEN)
    start = scanner.at
    if not scanner.take_word(b"n.b"):
        scanner.take_letters()
    if not _WORDS.find(scanner.hash(start, scanner.at)) & _NOTE:
        return False
    scanner.take_space()
    scanner.take_digits(1, 1)
    scanner.take_space()
    return scanner.take_any(b":)")


def outline_traits(scanner: Scanner, last: int) -> int:
    """`last` is the text's last character, which may lie beyond the scanner's."""
    traits = Trait.COLON if last == _COLON else 0
    if last in (_CLOSE, _CLOSE_SQUARE):
        traits |= Trait.UNIT | (Trait.BRACKETED if scanner.codes[0] in (_OPEN, _OPEN_SQUARE) else 0)
    traits |= Trait.FULL_STOP if last in (_POINT, _FULL_STOP) else 0
    traits |= Trait.KEYED if scanner.find(_COLON, 0, _LONGEST_KEY + 1) >= 2 else 0
    traits |= Trait.NUMBERED if _is_numbered(scanner) else 0
    traits |= Trait.FOOTNOTE if _is_footnote(scanner) else 0
    return traits | (Trait.FILLER if _is_filler(scanner) else 0)


def _is_dashes(scanner: Scanner) -> bool:
    first = scanner.codes[0]
    for at in range(scanner.size):
        if scanner.codes[at] != first or at == 3:
            return False
    return first in (_DASH, _POINT, _ELLIPSIS, _SLASH, _COLON, _PROLONGED)


def _has_label_ending(scanner: Scanner, end: int) -> bool:
    if not scanner.any_bits & Character.DENSE:
        return False
    start, letters = end, 0
    while start and letters < _LONGEST_ENDING:
        start -= 1
        if scanner.bits[start] & Character.LETTER:
            ending, letters = 0, letters + 1
            for at in range(start, end):
                if scanner.bits[at] & Character.LETTER:
                    ending = hashed(ending, scanner.codes[at])
            if _WORDS.find(ending) & _ENDING:
                return True
    return False


def _is_numbered(scanner: Scanner) -> bool:
    """A word, a number that may follow a few capitals, and more."""
    scanner.move_to(0)
    if not 1 <= scanner.take_letters() <= 10:
        return False
    scanner.take(_POINT)
    scanner.take_space()
    start = scanner.at
    while scanner.at < start + 4 and scanner.take_if(Character.UPPER):
        pass
    scanner.take_any(b"-.")
    return scanner.take_digits(1, 2) >= 0 and scanner.size - scanner.at >= 6


def _is_footnote(scanner: Scanner) -> bool:
    """A sign, a short label in brackets or a digit; and then some words."""
    scanner.move_to(0)
    if scanner.code() in (_STAR, _DAGGER, _DOUBLE_DAGGER, _REFERENCE) or scanner.has(
        Character.RAISED
    ):
        return scanner.size >= 10
    if scanner.take_digits(1, 1) >= 0 and (scanner.take_word(b". ") or scanner.take_space()):
        return scanner.size - scanner.at >= 9
    scanner.move_to(0)
    scanner.take_any(b"([")
    if not scanner.take_if(Character.LETTER | Character.DIGIT):
        return False
    scanner.take_if(Character.LETTER | Character.DIGIT)
    return scanner.take_any(b")]/") and scanner.size - scanner.at >= 9


def _is_filler(scanner: Scanner) -> bool:
    """Such as "x", "(c)", "n.s." and "#REF!"."""
    if scanner.codes[0] == _HASH:
        return scanner.size <= 8 and not scanner.any_bits & Character.LOWER
    if scanner.size == 3 and scanner.codes[0] == _OPEN:
        return scanner.codes[2] == _CLOSE
    scanner.move_to(0)
    if scanner.take_word(b"n"):
        scanner.take_any(b"./")
        return scanner.take_any(b"adcs") and scanner.size - scanner.at == (scanner.code() == _POINT)
    return scanner.size == 1 and scanner.codes[0] == _X
