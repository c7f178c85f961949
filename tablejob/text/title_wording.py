"""How a line's first words show that it is a title, or only an aid to the reader."""

import re

_NUMBERED = re.compile(
    r"(?i:tab(?:le|elle|ella|la|ela|el|ell|leau|ulka|\.)|exhibit|cuadro|quadro|таблица|таблиця|表|표)"
    r" ?(?:[A-Z]?[-.]?\d|[IVX]+\b)"
)
# A verb alone will not do: "Click rates" and "Tap water" are titles.
_HINT = re.compile(
    r"""\W*(?:
    (?:please\ |you\ can\ |tip:\ |hint:\ )?(?:swipe|scroll|slide|click|tap|drag|hover|rotate)
        (?:\W*$|\ (?:to|left|right|up|down|here|on|over|across|for|the|an?|any|your|or|and\ drag
        |table|columns?|horizontally|sideways)\b)
    |(?:main\ articles?|further\ information|siehe\ auch|hauptartikel|voir\ aussi
        |articles?\ détaillés?|véase\ también|artículo\ principal|voce\ principale|основная\ статья
        )\ ?:\ ?\S
    |see\ also\b|(?:back|return)\ to\ (?:the\ )?top\b
    |continue\ reading\b|(?:article|story)\ continues\b
    |(?:advertisement|anzeige|(?:read|show|see|view|load)\ (?:more|less|all))\W*$
    |(?:wischen|scrollen|klicken|tippen)\ sie\b|(?:zum\ scrollen|nach\ (?:links|rechts))\ wischen
    |(?:cliquez|faites\ (?:défiler|glisser)|desliza|deslice|haz\ clic|haga\ clic|clicca|scorri
        |deslize|przesuń|прокрутите|листайте|нажмите)\b
    |.{0,12}(?:スクロール(?:でき|して|します)|左右滑[动動])
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def is_numbered_title(text: str) -> bool:
    """A caption that may not be marked as one: "Table 2. Yields"."""
    return _NUMBERED.match(text) is not None


def is_hint(text: str) -> bool:
    """Such as "Swipe to see more" and "Main article: Tides"."""
    return _HINT.match(text) is not None
