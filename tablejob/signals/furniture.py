"""Whether a table is page furniture, by the elements around it and by the cookies that it names."""

from tablejob.core.buffers import hashed
from tablejob.core.grid import Grid
from tablejob.core.vocabulary import Vocabulary
from tablejob.html.attributes import Attributes, is_space, lowered
from tablejob.html.elements import TAG_NUMBERS, Attribute, Meaning, Tag, by_tag
from tablejob.html.page import Page

_CONSENT, _HIDDEN, _MARGIN, _CALLED_MARGIN, _BANNER = 1, 2, 4, 8, 16
_CONTENT, _FIGURE, _PANEL, _QUALIFIER = 32, 64, 128, 256
_TAGS = by_tag(
    {_MARGIN: "nav aside footer", _BANNER: "header", _CONTENT: "main article", _FIGURE: "figure"}
)
# The words of ids, classes and roles. Programs choose them, so they are the same in any language.
_LISTS = {
    _CONSENT: """cookie consent gdpr ccpa cmplz onetrust optanon cybot cookiebot borlabs didomi cky
        usercentrics iubenda cookielawinfo cookieconsent cookiebanner cookiebar cookienotice klaro
        tarteaucitron osano termly trustarc orejime cookiescript cookiefirst""",
    _CALLED_MARGIN: "sidebar footer navbox navbar navigation contentinfo complementary",
    _PANEL: "tab tabs tabpanel pane accordion collapse collapsible spoiler",
    # With these a name tells of a layout or a subject: "has-sidebar", "tag-cookie".
    _QUALIFIER: """has with without no not is content main page layout sticky tag category recipe
        post product left right wrap""",
}
_WORDS = Vocabulary({word: bit for bit, words in _LISTS.items() for word in words.split()})
_COOKIE_NAMES = """_ga _gid _gat _gcl_au _fbp __cf_bm __cfduid __utma __utmz phpsessid jsessionid
    asp.net_sessionid cookieconsent optanonconsent viewed_cookie_policy fe_typo_user test_cookie
    visitor_info1_live _pk_id _hjid _uetsid xsrf-token awsalb borlabs-cookie"""
_COOKIES = Vocabulary(dict.fromkeys(_COOKIE_NAMES.split(), 1))
_MOST_ANCESTORS = 60
_SLOTS_FOR_COOKIES = 200
_LONGEST_COOKIE = 24
_ARTICLE, _DIALOG = TAG_NUMBERS["article"], TAG_NUMBERS["dialog"]
_A, _Z = b"az"


class Furniture:
    """Where the nodes of one page stand. An element is read once, whatever it holds."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._known: dict[int, int] = {}

    def boilerplate(self, table: int, grid: Grid) -> str | None:
        """`table` is its node."""
        place = self._place_of(table)
        if place & _CONSENT or _names_cookies(grid):
            return "consent"
        return "hidden" if place & _HIDDEN else "margin" if place & _MARGIN else None

    def is_in_margin(self, node: int) -> bool:
        return self._place_of(node) & _MARGIN != 0

    def is_in_figure(self, node: int) -> bool:
        return self._place_of(node) & _FIGURE != 0

    def _place_of(self, node: int) -> int:
        """In the main content, names from outside it do not count. A shut tab is not hidden."""
        dom, place, is_in_content, was_hidden = self._page.dom, 0, False, False
        for _ in range(_MOST_ANCESTORS):
            tag = dom.tag(node)
            if tag < Tag.ELEMENT or tag == Tag.BODY:
                break
            named = self._said_of(node, tag)
            own = _TAGS[tag] | (0 if is_in_content else named & (_CALLED_MARGIN | _CONSENT))
            # A tab is called one itself, or the element around it is.
            place |= _HIDDEN if was_hidden and not named & _PANEL else 0
            was_hidden = named & (_PANEL | _HIDDEN) == _HIDDEN
            if own & _CONTENT:
                place &= ~(_BANNER | (_CALLED_MARGIN if tag == _ARTICLE else 0))
                is_in_content = True
            place |= own
            node = dom.parent(node)
        place |= _HIDDEN if was_hidden else 0
        return place | _MARGIN if place & (_BANNER | _CALLED_MARGIN) else place

    def _said_of(self, node: int, tag: int) -> int:
        """By its own attributes."""
        said: int = self._known.get(node, -1)
        if said < 0:
            attributes = self._page.attributes(node)
            said = _meaning_of_names(attributes)
            said |= _HIDDEN if _is_hidden(self._page, tag, attributes) else 0
            self._known[node] = said
        return said


def _is_hidden(page: Page, tag: int, attributes: Attributes) -> bool:
    spoken = attributes.find(Attribute.ARIA_HIDDEN)
    if tag == _DIALOG or (spoken >= 0 and attributes.value_is(spoken, b"true")):
        return True
    return attributes.hide_element() or page.classes.meaning(attributes) & Meaning.HIDDEN != 0


def _meaning_of_names(attributes: Attributes) -> int:
    meaning = 0
    for number in range(attributes.kinds.size):
        if attributes.kinds.at(number) in (Attribute.ID, Attribute.CLASS, Attribute.ROLE):
            meaning |= _meaning_of(attributes, attributes.start(number), attributes.end(number))
    return meaning


def _meaning_of(attributes: Attributes, start: int, end: int) -> int:
    """A name's words are parted by signs, or by capitals as in "cookieTable"."""
    meaning = of_name = word = 0
    was_lower = False
    for at in range(start, end + 1):
        byte = attributes.data.at(at) if at < end else 32
        is_letter, is_lower = _A <= lowered(byte) <= _Z, _A <= byte <= _Z
        if word and (not is_letter or (was_lower and not is_lower)):
            of_name, word = of_name | _WORDS.find(word), 0
        if is_letter:
            word = hashed(word, lowered(byte))
        elif is_space(byte):
            meaning, of_name = meaning | (of_name & _PANEL if of_name & _QUALIFIER else of_name), 0
        was_lower = is_lower
    return meaning


def _names_cookies(grid: Grid) -> bool:
    cells = grid.cells
    for slot in range(min(grid.n_rows * grid.n_cols, _SLOTS_FOR_COOKIES)):
        cell, name = grid.slots[slot], 0
        if cells.length[cell] <= _LONGEST_COOKIE:
            for at in range(cells.start[cell], cells.end[cell]):
                name = hashed(name, lowered(cells.text.data[at]))
            if _COOKIES.find(name):
                return True
    return False
