"""How a browser shows an element inside a cell: not at all, set apart, or as the value it holds."""

from tablejob.core.style import Stretch
from tablejob.html.attributes import Attributes
from tablejob.html.elements import ROLES, Attribute, Meaning, Role, Tag
from tablejob.html.nodes import Dom

_TYPED_IN = [b"text", b"number", b"email", b"tel", b"date", b"time", b"url", b"search", b""]


def is_unshown(tag: int, attributes: Attributes) -> bool:
    """Beyond what hides an element with its place in the layout."""
    if ROLES[tag] & Role.READING:
        return True
    if tag == Tag.NOBR and attributes.find(Attribute.ARIA_HIDDEN) >= 0:
        return True  # the drawn copy of a formula, whose MathML follows
    return attributes.style_sets(b"visibility", b"hidden")


def stretch_of(tag: int, attributes: Attributes, meaning: int) -> int:
    """The `Stretch` that the element's text is; 0 if none."""
    if meaning & (Meaning.FURNITURE | Meaning.HIDDEN):
        return Stretch.FURNITURE
    if meaning & (Meaning.SPOKEN | Meaning.FOOTNOTE):
        return Stretch.SPOKEN if meaning & Meaning.SPOKEN else Stretch.FOOTNOTE
    if tag in (Tag.SUP, Tag.SUB, Tag.BUTTON):
        return (
            Stretch.RAISED
            if tag == Tag.SUP
            else Stretch.LOWERED
            if tag == Tag.SUB
            else Stretch.BUTTON
        )
    if ROLES[tag] & Role.STRUCK:
        return Stretch.STRUCK
    if tag == Tag.A and (href := attributes.find(Attribute.HREF)) >= 0:
        is_anchor = attributes.data.starts_with(attributes.start(href), attributes.end(href), b"#")
        return Stretch.ANCHOR if is_anchor else 0
    return _stretch_by_style(attributes)


def place_in_formula(dom: Dom, node: int) -> int:
    """The parent's tag, if the element is the exponent or the denominator in it; else 0."""
    parent, before = dom.tag(dom.parent(node)), 0
    if parent not in (Tag.MSUP, Tag.MSUBSUP, Tag.MFRAC):
        return 0
    while before < 3 and (node := dom.preceding(node)):
        before += dom.tag(node) >= Tag.ELEMENT
    return parent if before == (2 if parent == Tag.MSUBSUP else 1) else 0


def shown_value(attributes: Attributes) -> int:
    """Of an `input`: the number of the attribute whose text it shows; -1 if it shows none."""
    kind = attributes.find(Attribute.TYPE)
    for name in _TYPED_IN:
        if kind < 0 or attributes.value_is(kind, name):
            return attributes.find(Attribute.VALUE)
    return -1


def default_option(dom: Dom, select: int, attributes: Attributes) -> int:
    """The first option of a `select` in which none is selected; else 0."""
    first, node = 0, dom.first_child(select)
    while node:
        if dom.tag(node) == Tag.OPTGROUP and dom.first_child(node):
            node = dom.first_child(node)
            continue
        if dom.tag(node) == Tag.OPTION:
            attributes.read(node)
            if attributes.find(Attribute.SELECTED) >= 0:
                return 0
            first = first or node
        while not dom.following(node) and dom.parent(node) != select:
            node = dom.parent(node)
        node = dom.following(node)
    return first


def _stretch_by_style(attributes: Attributes) -> int:
    number = attributes.find(Attribute.STYLE)
    if number < 0:
        return 0
    css, start, end = attributes.data, attributes.start(number), attributes.end(number)
    if css.find(start, end, b"line-through") >= 0:
        return Stretch.STRUCK
    if attributes.style_sets(b"vertical-align", b"super"):
        return Stretch.RAISED
    is_lifted = css.find(start, end, b";top:-") >= 0 or css.find(start, end, b" top: -") >= 0
    return Stretch.RAISED if is_lifted and css.find(start, end, b"font-size") >= 0 else 0
