"""Seeded pages of misnested markup, and everything that can be read from a page."""

from random import Random

from tablejob.html.elements import TAG_NAMES
from tablejob.html.joined import html_of

_EVERY_TAG = [*(name for name in TAG_NAMES if name[0] != "#"), "x-y", "É"]
_USUAL_TAGS = "div div div p span a b li ul h2 h3 form svg g section font button noscript".split()  # noqa: SIM905
_ATTRIBUTES = [
    *[""] * 12,
    *(" hidden", " href", " href='/a b'", " alt=' a\u00a0b '", " class=c color=red", "/", " a=b/"),
    *(" colspan=2", " rowspan=0", " rowspan=3 colspan=3", " style", " style='display:none'"),
    *(" style='a:b; Display : NONE !important'", " style='display:none;display:'", " x='>'"),
    *(" name=robots content=noai", " lang=de", ' title="<table>"', " type=hidden", ' ="a>'),
]
_ODDITIES = [
    *("<!--c-->", "<!-->", "<!--<table>--!>", "<?x>", "</>", "</ x>", "<", "< a", "&#32;", "\0"),
    *("<![CDATA[<p>]]>", "<script><!--<script></script><table>--></script>", "<!DOCTYPE html>"),
    *("<script>'</p><table>'</script>", "<style>p{}</style>", "<title>T<p></title>", "\n", " "),
    *("<select><option>a<optgroup><option>b</select>", "<textarea></div></textarea>", "&nbsp;"),
    " \t\x0b\x1c\x85\xa0\u1680\u2003\u200b\u2028\u3000é日👍",
]
_DOCTYPES = ["", "<!doctype html>", '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01//EN">']


def soup(seed):
    """Mostly sound markup, with tables far apart, and here and there a tag that has no place."""
    chance = Random(seed)
    disorder = chance.choice([0.0, 0.01, 0.03, 0.1, 0.3])

    def tag():
        return chance.choice(_EVERY_TAG if chance.random() < disorder else _USUAL_TAGS)

    def noise():
        if chance.random() >= disorder:
            return ""
        name = chance.choice([tag(), chance.choice(_EVERY_TAG), "td", "tr", "table"])
        odd = f"<{name}{chance.choice(_ATTRIBUTES)}>", f"</{name}>", chance.choice(_ODDITIES)
        return chance.choice(odd)

    def table(depth):
        cells = (f"{noise()}<td>{content(depth + 3)}{noise()}" for _ in range(2))
        return f"<table>{noise()}<tr>{''.join(cells)}</table>"

    def element(depth):
        name = tag()
        inner = "<path/>" if name == "svg" else content(depth + 1)
        end = "" if chance.random() < disorder else f"</{name}>"
        return f"<{name}{chance.choice(_ATTRIBUTES)}>{inner}{end}"

    def content(depth):
        parts = []
        for _ in range(chance.randint(0, 4) if depth else 14):
            draw = chance.random() * (1 if depth < 4 else 0.4)
            words = f"w{chance.randrange(1000)} " * chance.choice([1, 30, 100])
            parts += [words if draw < 0.4 else table(depth) if draw > 0.97 else element(depth)]
            parts += [noise()]
        return "".join(parts)

    head = "".join(f"<link>{noise()}{chance.choice(_ODDITIES[12:16])}" for _ in range(3))
    opening = chance.choice([f"<html><head>{head}</head><body>", head, ""])
    return f"{chance.choice(_DOCTYPES)}{opening}{content(0)}{table(0)}{content(0)}".encode()


def everything(page):
    """All that the pipeline may ask of a page."""
    names = page.markup.tag_names
    tables = [
        (
            (table.parent, table.children, table.caption(), html_of(table)),
            (table.heading(), table.text_before(), table.text_after()),
            [names[tag] for tag in table.ancestors().to_list()],
            table.grid(1 << 20).texts(),
        )
        for table in page.tables()
    ]
    return page.title(), page.language(), page.base(), page.robots(), tables
