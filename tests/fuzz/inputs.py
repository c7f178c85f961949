"""Odd pages, CSV files and archives. Each is made from a seed alone, so it can be made again."""

from random import Random

from tests.archives.test_framer import made_member, made_visit
from tests.building import ROOT, response
from tests.html.soups import soup

PAGES = [file.read_bytes() for file in sorted((ROOT / "sample" / "pages").iterdir())]
NUMBERS = ["0", "1", "7", "12", "007", "1,234", "1.234,5", "1'000"]
NUMBERS += ["1", "234", "٣٤", "１２", "½", "²", "9999999999999999999999", "1e999"]
NUMBERS += ["2147483648", "-9223372036854775809", "1" * 400, "1,23,456", "0." + "0" * 400 + "1"]
DATES = ["2024-03-25", "31/02/2024", "0000-00-00"]
DATES += ["9999-12-31T23:59:60-23:59", "1/2/3", "2024年3月5日", "25:61"]
DATES += ["5 March 2024", "Mar 5, 99999", "0001-01-01T00:00+14:00", "12:30 pm", "1.1.1", "Q3 2024"]
WORDS = ["Name", "Total", "Price", "yes", "no", "N/A", "Größe", "日本語", "İ"]
WORDS += ["ß", "ǅ", "שלום", "👍", "a@b.example", "10.0.0.1", "::1", "[1]", "[a]"]
WORDS += ["DE89370400440532013000", "4111 1111 1111 1111", "+44 20 7946 0000", "w" * 3000]
SIGNS = [*"$€£¥円%()-−+=±~<*†.,:/'\"  \n\t\0\xa0\xad\u200b\u202e\ufeff\u0301", "kg", "km²", "bn"]
INLINE = [
    *(f"<{tag}>{{}}</{tag}>" for tag in ("sup", "sub", "s", "del", "b", "rt", "button", "p", "li")),
    *("{}<br>", "<a href='{}'>x</a>", "<a href=#n>{}</a>", "<img alt='{}'>", "<input value='{}'>"),
    *("<span class='sr-only a'>{}</span>", "<i class='fa fa-check b'></i>", "<span class=a>{}"),
    *("<span style='{}'>1</span>", "<time datetime='{}'>x</time>", "<select><option selected>{}"),
    *("<input type=checkbox checked>", "<math><mi>{}<annotation>x</math>", "<svg><title>{}</svg>"),
    *("<span hidden>{}</span>", "<i class=material-icons>{}</i>", "<table><tr><td>{}</table>"),
]
SPANS = ["0", "2", "2", "3", "-1", "1000", "65534", "2147483648", "9" * 30, "2px", "", "+2"]
STYLES = ["display:none", "visibility:hidden", "font-weight:700", "vertical-align:super", "color:"]
STYLES += ["text-decoration:line-through", "font-size:1e99px", "position:absolute;left:-9999px"]
CSS = [".a", ".b", "td.a", ".a,.b", ".", "{", "}", "/*", "*/", "@media x{", "\\", '"', ";", " "]
CSS += [f".{name}{{{style}}}" for name in "ab" for style in STYLES]
HEADS = ["<meta name=date content='{}'>", "<link rel=license href='{}'>", "<base href='{}'>"]
HEADS += [
    "<meta property=article:published_time content='{}'>",
    "<meta charset='{}'>",
    "<h2>{}</h2>",
]
HEADS += [
    '<script type=application/ld+json>{{"datePublished":"{}"}}</script>',
    "<nav>",
    "<title>{}",
]
BAD_BYTES = [b"\xff", b"\xc3", b"\xe2\x82", b"\xf0\x9f\x91", b"\xed\xa0\x80", b"\xc0\x80", b"\0"]


def text(chance, pool):
    parts = [chance.choice(pool)]
    while chance.random() < 0.3:
        more = chance.choice(chance.choice([SIGNS, SIGNS, NUMBERS, DATES, WORDS]))
        parts.insert(chance.randint(0, len(parts)), more)
    return "".join(parts)


def rows(chance):
    """Each column keeps mostly to one kind of text, so that it gets a type."""
    kinds = [NUMBERS, NUMBERS[:5], DATES, DATES[:1], WORDS, SIGNS, [""]]
    pools = [chance.choice(kinds) for _ in range(chance.randint(1, 7))]
    for number in range(chance.choice([1, 2, 4, 9, 40])):
        width = len(pools) if chance.random() < 0.8 else chance.randint(0, len(pools))
        is_header = not number or chance.random() < 0.05
        yield is_header, [text(chance, WORDS if is_header else pool) for pool in pools[:width]]


def cell(chance, tag, content):
    attributes = ""
    while chance.random() < 0.25:
        content = chance.choice([content, ""]) + chance.choice(INLINE).format(text(chance, NUMBERS))
    while chance.random() < 0.1:
        span = f" {chance.choice(['colspan', 'rowspan'])}='{chance.choice(SPANS)}'"
        attributes += chance.choice([span, span, " class=b", f" style='{chance.choice(STYLES)}'"])
    return f"<{tag}{attributes}>{content}"


def table(chance):
    parts = ["<table>", chance.choice(["", "<thead>", f"<caption>{text(chance, WORDS)}</caption>"])]
    for is_header, texts in rows(chance):
        parts += [chance.choice(["<tr>"] * 12 + ["<tbody>", "<tfoot>", "<tr hidden>"])]
        parts += [cell(chance, "th" if is_header else "td", each) for each in texts]
    return "".join(parts) + "</table>"


def odd_tables(chance):
    parts = [chance.choice(['<meta charset="utf-8">'] * 4 + [""])]
    for _ in range(chance.randint(1, 3)):
        parts += [f"<style>{''.join(chance.choices(CSS, k=chance.randrange(9)))}</style>"]
        parts += [chance.choice(HEADS).format(text(chance, DATES))]
        parts += [f"<div><p>{'far ' * 120}</p></div>" * chance.randrange(4), table(chance)]
    return "".join(parts).encode()


def mutated(chance, data):
    data = bytearray(data)
    for _ in range(chance.choice([0, 0, 1, 3, 20])):
        at, source = chance.randint(0, len(data)), chance.randint(0, len(data))
        piece = data[source : source + chance.randrange(60)]
        put = chance.choice([b"", piece, piece * 9, chance.choice(BAD_BYTES), chance.randbytes(1)])
        data[at : at + chance.choice([0, 1, 9])] = put
    return bytes(data[: chance.randint(0, len(data))] if chance.random() < 0.1 else data)


def page(seed):
    chance = Random(seed)
    draw = chance.random()
    html = odd_tables(chance) if draw < 0.7 else soup(seed) if draw < 0.9 else chance.choice(PAGES)
    return mutated(chance, html)


def csv(seed):
    chance = Random(seed)
    separator, quote = chance.choice(",;\t|"), chance.choice(['"', '"', ""])
    lines = [
        separator.join(quote + each + quote for each in texts).replace("\0", "")
        for _ in range(chance.randint(1, 2))
        for _, texts in rows(chance)
    ]
    encoding = chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"])
    return mutated(chance, chance.choice(["\n", "\r\n"]).join(lines).encode(encoding, "replace"))


def archive(seed):
    chance = Random(seed)
    records = [record for _ in range(chance.randint(1, 8)) for record in made_visit(chance)]
    records += [response(page(seed))]
    records = [mutated(chance, each) if chance.random() < 0.1 else each for each in records]
    if chance.random() < 0.2:
        return b"".join(records)
    return mutated(chance, b"".join(made_member(chance, record) for record in records))


MAKERS = {"page": page, "csv": csv, "archive": archive}
