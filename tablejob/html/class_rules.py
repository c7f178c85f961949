# cython: wraparound=False
"""What the classes of an element mean for its text: by their names, and by the page's own rules."""

from tablejob.core.buffers import Buffer, Word, hashed
from tablejob.core.vocabulary import Vocabulary
from tablejob.html.attributes import Attributes, declares, has_word, is_space, skip_spaces
from tablejob.html.elements import Attribute, Meaning
from tablejob.html.nodes import Dom

_SIZES = ("sm", "md", "lg", "xl")
_DISPLAYS = ("block", "inline", "inline-block", "flex", "inline-flex", "grid", "table-cell")
_NAMES = {
    Meaning.HIDDEN: [
        *"""sortkey sort-key hidden hide d-none is-hidden invisible katex-html hide-for-medium
        hide-for-large show-for-small-only hidden-lg hidden-desktop mobile-only hide-on-desktop
        visible-xs visible-xs-inline visible-xs-block visible-xs-inline-block visible-phone
        mwe-math-mathml-a11y""".split(),  # noqa: SIM905
        *[name for size in _SIZES for name in (f"d-{size}-none", f"{size}:hidden")],
    ],
    Meaning.SHOWN: [
        name
        for size in _SIZES
        for display in _DISPLAYS
        for name in (f"d-{size}-{display}", f"{size}:{display}")
    ],
    Meaning.SPOKEN: """sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only
        screenreader element-invisible offscreen a-offscreen show-for-sr assistive-text wb-inv
        govuk-visually-hidden usa-sr-only blind""".split(),  # noqa: SIM905
    Meaning.FOOTNOTE: """reference footnote-ref footnote-reference footnoteref fnref noteref
        footnote-marker mw-ref fn-lnk""".split(),  # noqa: SIM905
    Meaning.FURNITURE: """mw-editsection editsection navbar mw-collapsible-toggle headerlink
        material-icons material-icons-outlined material-icons-round material-symbols-outlined
        material-symbols-rounded material-symbols-sharp mat-icon tablesaw-cell-label
        ui-table-cell-label tooltiptext""".split(),  # noqa: SIM905
}
_KNOWN = Vocabulary({name: meaning for meaning, names in _NAMES.items() for name in names})
_OPEN, _CLOSE, _SLASH, _COMMA, _POINT, _SEMICOLON, _HYPHEN, _LOW_LINE = b"{}/,.;-_"


class ClassRules:
    """The page's `style` elements are read when the first class is asked about."""

    def __init__(self, dom: Dom, styles: list[int]) -> None:
        self._dom = dom
        self._unread = styles
        self._css = Buffer(1)
        self._meanings: dict[int, int] = {}  # by the hash of a class's name

    def meaning(self, attributes: Attributes) -> int:
        """The bits of `Meaning` that the element's classes have."""
        number, meaning = attributes.find(Attribute.CLASS), 0
        if number < 0:
            return 0
        if self._unread:
            self._read_all()
        data, at, end = attributes.data, attributes.start(number), attributes.end(number)
        while at < end:
            name = 0
            while at < end and not is_space(data.data[at]):
                name, at = hashed(name, data.data[at]), at + 1
            meaning |= _KNOWN.find(name) | (self._meanings.get(name, 0) if self._meanings else 0)
            at += 1
        return meaning & ~Meaning.HIDDEN if meaning & Meaning.SHOWN else meaning

    def _read_all(self) -> None:
        attributes = Attributes(self._dom)
        for style in self._unread:
            attributes.read(style)
            text = self._dom.first_child(style)
            if text and attributes.text(Attribute.MEDIA) in (None, "", "all", "screen"):
                self._css.cut(0)
                self._dom.write_text(text, self._css)
                self._read_sheet(self._css)
        self._unread = []

    def _read_sheet(self, css: Buffer) -> None:
        depth = start = selectors = opening = at = 0
        counts = True  # whether the rules at this depth hold on a wide screen
        while at < css.size:
            byte = css.data[at]
            if byte == _SLASH and css.starts_with(at, css.size, b"/*"):
                end = css.find(at + 2, css.size, b"*/")
                is_first = skip_spaces(css, start, at) == at
                at = css.size if end < 0 else end + 1
                start = at + 1 if is_first else start
            elif byte == _OPEN:
                if depth == 1 and opening:
                    counts = _is_for_wide_screens(css, selectors, opening)
                counts = counts and depth < 2
                depth, selectors, opening, start = depth + 1, start, at, at + 1
            elif byte == _CLOSE and depth:
                if opening and counts:
                    self._read_rule(css, selectors, opening, at, depth == 1)
                depth, opening, start = depth - 1, 0, at + 1
                counts = counts or not depth
            elif byte == _SEMICOLON and not depth:
                start = at + 1
            at += 1

    def _read_rule(self, css: Buffer, start: int, opening: int, end: int, may_hide: bool) -> None:
        meaning = _meaning_of(css, opening + 1, end)
        if meaning == Meaning.SHOWN or (meaning and may_hide):
            for at in range(start, opening + 1):
                if at == opening or css.data[at] == _COMMA:
                    self._read_selector(css, start, at, meaning)
                    start = at + 1

    def _read_selector(self, css: Buffer, start: int, end: int, meaning: int) -> None:
        """Only a simple one hides; but any that needs no pointer or focus may show again."""
        name, points, is_simple, in_name = 0, 0, True, False
        while end > start and is_space(css.data[end - 1]):
            end -= 1
        for at in range(start, end):
            byte = css.at(at)
            if byte == _POINT:
                name, points, in_name = 0, points + 1, True
            elif in_name and _is_of_name(byte):
                name = hashed(name, byte)
            elif has_word(css, at, end, b":"):
                return
            else:
                in_name, is_simple = False, is_simple and (_is_of_name(byte) or is_space(byte))
        if in_name and (meaning == Meaning.SHOWN or (is_simple and points == 1)):
            self._meanings[name] = self._meanings.get(name, 0) | meaning


def _meaning_of(css: Buffer, start: int, end: int) -> int:
    if _has(css, start, end, b"display"):
        if declares(css, start, end, b"display", b"none"):
            return Meaning.HIDDEN
        if not _has(css, start, end, b"clip"):
            return Meaning.SHOWN
    if _has(css, start, end, b"clip") and declares(css, start, end, b"position", b"absolute"):
        return Meaning.SPOKEN if _has(css, start, end, b"rect(") else 0
    is_invisible = _has(css, start, end, b"visibility")
    return (
        Meaning.HIDDEN
        if is_invisible and declares(css, start, end, b"visibility", b"hidden")
        else 0
    )


def _is_for_wide_screens(css: Buffer, start: int, end: int) -> bool:
    return _has(css, start, end, b"min-width") and not _has(css, start, end, b"max-width")


def _has(css: Buffer, start: int, end: int, word: Word) -> bool:
    return css.find(start, end, word) >= 0


def _is_of_name(byte: int) -> bool:
    return 97 <= byte | 32 <= 122 or 48 <= byte <= 57 or byte in (_HYPHEN, _LOW_LINE) or byte > 127
