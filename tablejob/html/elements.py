"""The elements and attributes that tablejob knows, by number, and what each means for a table."""

from tablejob.core.buffers import IntArray, new_ints
from tablejob.core.vocabulary import Vocabulary

_TAGS = """#other #text #comment #element
    h1 h2 h3 h4 h5 h6 a abbr address annotation annotation-xml applet area article aside audio b
    base basefont bgsound big blockquote body br button caption center cite code col colgroup
    datalist dd del desc details dialog dir div dl dt em embed fieldset figcaption figure font
    footer foreignobject form frame frameset head header hgroup hr html i iframe image img input ins
    keygen label legend li link listing main marquee math menu meta mfrac mi mn mo ms msubsup msup
    mtext nav nobr noembed noframes noscript object ol optgroup option p param path picture
    plaintext pre rb rp rt rtc ruby s script search section select selectedcontent small source span
    strike strong style sub summary sup svg table tbody td template textarea tfoot th thead time
    title tr track tt u ul var video wbr xmp"""
TAG_NAMES = _TAGS.split()
TAG_NUMBERS = {name: number for number, name in enumerate(TAG_NAMES)}
MOST_TAGS = 256  # a row's tags are bytes


class TagNumbers:
    """Those that the code names. Every number from ELEMENT on is an element's."""

    def __init__(self) -> None:
        tag = TAG_NUMBERS
        self.OTHER, self.TEXT, self.COMMENT = tag["#other"], tag["#text"], tag["#comment"]
        self.ELEMENT = tag["#element"]  # one that is not in TAG_NAMES
        self.A, self.BASE, self.BODY, self.BR = tag["a"], tag["base"], tag["body"], tag["br"]
        self.BUTTON, self.CAPTION, self.COL = tag["button"], tag["caption"], tag["col"]
        self.COLGROUP, self.DD, self.DIV = tag["colgroup"], tag["dd"], tag["div"]
        self.DT, self.FORM, self.HEAD, self.HR = tag["dt"], tag["form"], tag["head"], tag["hr"]
        self.HTML, self.I, self.IMG, self.INPUT = tag["html"], tag["i"], tag["img"], tag["input"]
        self.LI, self.LINK, self.MATH, self.META = tag["li"], tag["link"], tag["math"], tag["meta"]
        self.NOBR, self.NOSCRIPT, self.OPTGROUP = tag["nobr"], tag["noscript"], tag["optgroup"]
        self.OPTION, self.P, self.SCRIPT = tag["option"], tag["p"], tag["script"]
        self.SELECT, self.SPAN, self.STYLE = tag["select"], tag["span"], tag["style"]
        self.SVG, self.TABLE, self.TBODY, self.TD = (
            tag["svg"],
            tag["table"],
            tag["tbody"],
            tag["td"],
        )
        self.TEMPLATE, self.TEXTAREA, self.TFOOT = tag["template"], tag["textarea"], tag["tfoot"]
        self.TH, self.THEAD, self.TITLE, self.TR = tag["th"], tag["thead"], tag["title"], tag["tr"]
        self.ADDRESS, self.FONT, self.FRAME = tag["address"], tag["font"], tag["frame"]
        self.SUB, self.SUP, self.TIME = tag["sub"], tag["sup"], tag["time"]
        self.MFRAC, self.MSUP, self.MSUBSUP = tag["mfrac"], tag["msup"], tag["msubsup"]
        self.LISTING, self.PRE = tag["listing"], tag["pre"]


class RoleBits:
    def __init__(self) -> None:
        self.BLOCK = 1  # stands apart from the text around it
        self.UNSEEN = 2  # in neither the text nor a row's tree, and nor is anything inside it
        self.OPAQUE = 4  # in a row's tree, but a browser shows something else for its content
        self.BOLD = 8
        self.HEADING = 16
        self.ROW_GROUP = 32
        self.FIELD = 64  # of a form
        self.STRUCK = 128
        self.READING = 256  # another form of the text beside it, such as how to pronounce that


class AttributeNumbers:
    """0 stands for every other attribute."""

    def __init__(self) -> None:
        # These tell how an element inside a cell looks,
        self.SIZE, self.TYPE = 1, 2
        self.ALIGN, self.CLASS, self.COLOR, self.STYLE = 3, 4, 5, 6
        # and from ALIGN to here, how a row or a cell does.
        self.BACKGROUND, self.BGCOLOR, self.ROLE, self.SCOPE = 7, 8, 9, 10
        self.ALT, self.COLSPAN, self.HEADERS, self.HIDDEN, self.HREF = 11, 12, 13, 14, 15
        self.ID, self.ROWSPAN, self.NAME, self.CONTENT = 16, 17, 18, 19
        self.BORDER, self.CELLPADDING, self.VALUE, self.SELECTED = 20, 21, 22, 23
        self.CHECKED, self.DISABLED, self.SRC, self.TITLE = 24, 25, 26, 27
        self.ARIA_LABEL, self.ARIA_HIDDEN, self.REL, self.PROPERTY = 28, 29, 30, 31
        self.ITEMPROP, self.DATETIME, self.MEDIA = 32, 33, 34
        self.LANG, self.XML_LANG = 35, 36


class MeaningBits:
    """Of an element's classes."""

    def __init__(self) -> None:
        self.HIDDEN, self.SHOWN = 1, 2  # on a wide screen; the second overrules the first
        self.SPOKEN, self.FOOTNOTE, self.FURNITURE = 4, 8, 16


def by_tag(names_by_bit: dict[int, str]) -> IntArray:
    """For each tag's number, the bits under which its name is listed."""
    table = new_ints(MOST_TAGS)
    for bit, names in names_by_bit.items():
        for name in names.split():
            table[TAG_NUMBERS[name]] |= bit
    return table


Tag, Role, Attribute, Meaning = TagNumbers(), RoleBits(), AttributeNumbers(), MeaningBits()

ATTRIBUTES = Vocabulary(
    {
        name.lower().replace("xml_", "xml:").replace("_", "-"): getattr(Attribute, name)
        for name in dir(Attribute)
        if name.isupper()
    }
)
ROLES = by_tag(
    {
        Role.BLOCK: """address article aside blockquote body br caption center dd details dialog
            dir div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr
            legend li listing main menu nav ol optgroup option p plaintext pre search section
            summary table tbody td tfoot th thead tr ul xmp""",
        Role.UNSEEN: "head noscript script style template",
        Role.OPAQUE: "audio datalist desc iframe noembed noframes rp title video",
        Role.BOLD: "b strong h1 h2 h3 h4 h5 h6",
        Role.HEADING: "h1 h2 h3 h4 h5 h6",
        Role.ROW_GROUP: "thead tbody tfoot",
        Role.FIELD: "input select textarea",
        Role.STRUCK: "del s strike",
        Role.READING: "annotation annotation-xml rt rtc",
    }
)
