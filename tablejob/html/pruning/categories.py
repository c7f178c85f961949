"""The groups of elements that the tree construction of the HTML standard treats alike."""

from tablejob.html.elements import by_tag


class CategoryBits:
    def __init__(self) -> None:
        self.SPECIAL = 1 << 0
        self.SCOPE = 1 << 1  # an end tag does not reach past it
        self.TABLE_SCOPE = 1 << 2
        self.BUTTON = 1 << 3
        self.LIST = 1 << 4
        self.FORMATTING = 1 << 5
        self.MARKER = 1 << 6  # formatting from outside does not reach into it
        self.BLOCK = 1 << 7  # its start closes a paragraph
        self.HEADING = 1 << 8
        self.IMPLIED_END = 1 << 9
        self.VOID = 1 << 10
        self.RAW_TEXT = 1 << 11
        self.OF_HEAD = 1 << 12
        self.UNFORMATTED = 1 << 13  # its start does not reopen formatting, though it is no block
        self.TABLE_PART = 1 << 14
        self.CELL = 1 << 15
        self.ROW_GROUP = 1 << 16
        self.LEAVES_FOREIGN = 1 << 17
        self.SVG_HOLDS_HTML = 1 << 18
        self.MATH_HOLDS_HTML = 1 << 19
        self.OWN_RULE = 1 << 20  # for its start tag
        self.UNMODELLED = 1 << 21
        # Of an open element, not of its tag.
        self.HIDDEN = 1 << 22
        self.SVG = 1 << 23
        self.MATH = 1 << 24
        self.HOLDS_HTML = 1 << 25


Category = CategoryBits()

FOREIGN = Category.SVG | Category.MATH

_HEADINGS = "h1 h2 h3 h4 h5 h6"
_BLOCKS = f"""address article aside blockquote center dd details dir div dl dt fieldset figcaption
    figure footer form header hgroup hr li listing main menu nav ol p pre search section summary ul
    {_HEADINGS}"""

CATEGORIES = by_tag(
    {
        Category.SPECIAL: f"""{_BLOCKS} applet button caption iframe marquee noembed noframes
            noscript object script select style table tbody td template textarea tfoot th thead
            title tr""",
        Category.SCOPE: "applet caption marquee object table td template th",
        Category.TABLE_SCOPE: "table template",
        Category.BUTTON: "button",
        Category.LIST: "ol ul",
        Category.FORMATTING: "a b big code em font i nobr s small strike strong tt u",
        Category.MARKER: "applet caption marquee object td template th",
        Category.BLOCK: f"{_BLOCKS} dialog",
        Category.HEADING: _HEADINGS,
        Category.IMPLIED_END: "dd dt li optgroup option p rb rp rt rtc",
        Category.VOID: """area base basefont bgsound br embed hr image img input keygen link meta
            param source track wbr""",
        Category.RAW_TEXT: "iframe noembed noframes script style textarea title",
        Category.OF_HEAD: "base basefont bgsound link meta noframes script style template title",
        Category.UNFORMATTED: "iframe noembed param rb rp rt rtc source textarea track",
        Category.TABLE_PART: "caption col colgroup table tbody td tfoot th thead tr",
        Category.CELL: "caption td th",
        Category.ROW_GROUP: "tbody tfoot thead",
        Category.LEAVES_FOREIGN: f"""b big blockquote body br center code dd div dl dt em embed head
            hr i img li listing menu meta nobr ol p pre ruby s small span strike strong sub sup
            table tt u ul var {_HEADINGS}""",
        Category.SVG_HOLDS_HTML: "desc foreignobject title",
        Category.MATH_HOLDS_HTML: "annotation-xml mi mn mo ms mtext",
        Category.OWN_RULE: f"""a body button dd dt form frame head html input li listing nobr
            optgroup option pre rb rp rt rtc {_HEADINGS}""",
        Category.UNMODELLED: "frameset plaintext selectedcontent xmp",
    }
)
