"""What kind of content a cell has, for `learned`: the classifier's answer, less what words say."""

from tablejob.detect.contents_and_uses import Content
from tablejob.html.elements import ROLES, Role, Tag, by_tag
from tablejob.html.markup import Markup
from tablejob.text.shapes import digits_in, letters_in, shape_length
from tablejob.text.traits import Trait

_PROSE_LENGTH = 30
_PICTURES = by_tag({1: "img svg i"})


def content_of(markup: Markup, cell: int) -> int:
    kind = Content.EMPTY
    for at in range(markup.first_tag[cell] + 1, markup.end_tag[cell]):
        tag = markup.tags.at(at)
        if tag == Tag.SELECT or (ROLES[tag] & Role.FIELD and not markup.written[cell]):
            return Content.FIELD
        kind = Content.ICON if _PICTURES[tag] else kind
    return text_content(markup, cell) if markup.written[cell] else kind


def text_content(markup: Markup, cell: int) -> int:
    """Of a cell that has text."""
    cells, traits = markup.cells, markup.classifier.traits(cell)
    digits, letters = digits_in(cells, cell), letters_in(cells, cell)
    if not letters:
        return Content.NUMBER if digits else Content.SYMBOL
    if traits & (Trait.DATE | Trait.YEAR) or (digits and letters <= 2 * digits + 1):
        return Content.MEASURE
    if shape_length(cells, cell) >= _PROSE_LENGTH:
        return Content.PROSE
    return Content.MIXED if digits else Content.WORDS


def is_numeric(kind: int) -> bool:
    return kind in (Content.NUMBER, Content.MEASURE)
