"""Invented tables, for the kinds that labelled sets have few of. Their words are nonsense.

They are model-labelled: each is genuine or not by the kind that it was made as. They join the
training data, and are never scored.
"""

from collections.abc import Callable, Iterator
from random import Random

from tablejob.training.detection.sets import LabelledPage

Rows = list[list[str]]
Value = Callable[[], str]

_TABLES_A_KIND = 40
_ICON = '<img src="i.png">'


class _Inventor(Random):
    """Makes the parts of one table, in one script."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.ideographic = self.random() < 0.3

    def word(self) -> str:
        if self.ideographic:
            return "".join(chr(self.randint(0x4E00, 0x9FA0)) for _ in range(self.choice((2, 2, 3))))
        syllables = [self.choice("bdgklmnprst") + self.choice("aeiou") for _ in range(4)]
        return "".join(syllables)[: self.randint(3, 8)]

    def words(self, least: int = 1, most: int = 2) -> str:
        words = [self.word() for _ in range(self.randint(least, most))]
        return ("" if self.ideographic else " ").join(words).capitalize()

    def sentence(self) -> str:
        return self.words(5, 14)

    def small(self) -> str:
        return str(self.randint(0, self.choice((9, 99))))

    def amount(self) -> Value:
        form = self.choice(("{:.0f}", "{:.1f}", "${:.2f}", "{:.0f}%", "{:.1f} kg", "{:,.2f}"))
        return lambda: form.format(self.uniform(1, 900))

    def date(self) -> Value:
        form = self.choice(("{:02}.{:02}.", "{:02}:{:02}", "2019-{:02}-{:02}", "{}/{}/21"))
        return lambda: form.format(self.randint(1, 12), self.randint(1, 28))

    def value(self) -> Value:
        few = [self.words(1, 1) for _ in range(3)]
        kinds = (self.amount(), self.amount(), self.date(), self.small, self.words)
        return self.choice((*kinds, lambda: self.choice(few)))

    def link(self) -> str:
        return _linked(self.words())

    def rows(self, columns: list[Value], least: int = 2, most: int = 10) -> Rows:
        return [[value() for value in columns] for _ in range(self.randint(least, most))]

    def values(self, least: int, most: int) -> list[Value]:
        return [self.value() for _ in range(self.randint(least, most))]

    def headed(self, rows: Rows) -> Rows:
        mark = self.choice(("#{}", "#{}", "<b>{}</b>", "{}"))
        return [[mark.format(self.words()) for _ in rows[0]], *rows]

    def html(self, rows: Rows, genuine: bool) -> str:
        """A cell that begins with # is a `th`. The rest of the markup is left to chance."""
        wrap = self.choice(("{}", "{}", "{}", "<span>{}</span>", "<p>{}</p>"))
        lines = [
            "<tr>"
            + "".join(
                ("<th>" if c[:1] == "#" else "<td>") + wrap.format(c.lstrip("#")) for c in row
            )
            for row in rows
        ]
        if all(cell[:1] == "#" for cell in rows[0]) and self.random() < 0.5:
            lines[0] = f"<thead>{lines[0]}</thead>"
        around = "<div>" * self.choice((0, 0, 1, 5, 9))
        around += self.choice(("", "", "", "<article>", "" if genuine else "<nav>"))
        if "<input" in lines[-1] or self.random() < 0.1:
            around += "<form>"
        said = "><caption>Caption</caption" if genuine else ' role="presentation"'
        rest = self.choice(("", "", "", "", ' border="1"', ' border="0" cellpadding="0"', said))
        return f"{around}<table{rest}>{''.join(lines)}</table>"


def _linked(text: str) -> str:
    return f'<a href="/">{text}</a>'


def _small_numbers(make: _Inventor) -> Rows:
    first = make.choice((make.small, make.words, make.link))
    rows = make.rows([first] + [make.small] * make.randint(1, 7), 3)
    return make.headed(rows) if make.random() < 0.8 else rows


def _short_words(make: _Inventor) -> Rows:
    few = [make.word() for _ in range(3)]
    columns: list[Value] = [make.word, lambda: make.choice(few)]
    return make.headed(make.rows([make.word, *make.choices(columns, k=make.randint(1, 4))]))


def _one_record(make: _Inventor) -> Rows:
    return make.headed(make.rows(make.values(2, 6), 1, 1))


def _headless_records(make: _Inventor) -> Rows:
    return make.rows([make.choice((make.words, make.link)), make.amount(), *make.values(0, 3)], 3)


def _attributes(make: _Inventor) -> Rows:
    label = make.choice(("#{}", "{}:", "<b>{}</b>", "{}"))
    return make.rows([lambda: label.format(make.words()), lambda: make.value()()])


def _ticks(make: _Inventor) -> Rows:
    marks = make.choice(((_ICON, ""), (_ICON,), ("✓", "✗"), ("<svg></svg>", "–"), ("●", "")))
    columns = [lambda: make.choice(marks)] * make.randint(2, 6)
    return make.headed(make.rows([make.choice((make.words, make.words, make.link)), *columns], 3))


def _ticked_attributes(make: _Inventor) -> Rows:
    marks, label = make.choice(("+-", "✓✗", "✔–")), make.choice(("#{}", "{}"))
    return make.rows([lambda: label.format(make.words(1, 3)), lambda: make.choice(marks)])


def _headed_texts(make: _Inventor) -> Rows:
    kinds = (make.link, make.link, make.words, make.sentence, lambda: f"{_ICON} {make.link()}")
    rows = make.rows([make.choice(kinds), make.words, *make.sample(kinds, make.randint(0, 3))])
    rows = [row[:1] + row[:0:-1] for row in rows] if make.random() < 0.5 else rows
    return [[f"#{make.words()}" for _ in rows[0]], *rows]


def _records_with_controls(make: _Inventor) -> Rows:
    controls = (
        '<input type="checkbox">',
        '<input type="radio">',
        "<input>",
        '<input type="submit">',
    )
    columns, control = [make.words, make.amount(), *make.values(1, 3)], make.choice(controls)
    columns.insert(make.choice((0, len(columns))), lambda: control)
    return make.headed(make.rows(columns))


def _linked_records(make: _Inventor) -> Rows:
    number = make.amount()
    columns = [make.link, make.choice((number, lambda: _linked(number())))]
    return make.headed(make.rows(columns + [make.link] * make.randint(0, 2), 3))


def _records_with_inner_table(make: _Inventor) -> Rows:
    rows = make.rows([make.words, *make.values(1, 4)], 3)
    column = make.randrange(len(rows[0]))
    for row in rows if make.random() < 0.4 else [make.choice(rows)]:
        parts = make.choice((f"{_ICON}<td>", f"{make.word()}<td>", f"{make.word()}<tr><td>"))
        row[column] = f"<table><tr><td>{parts}{row[column]}</table>"
    return make.headed(rows)


def _results(make: _Inventor) -> Rows:
    """Places and who took them: nearly all links, with flags."""

    def country() -> str:
        return f"{_ICON} {make.link()}{code}"

    def names() -> str:
        return "<br>".join(_linked(make.words(2, 2)) for _ in range(team))

    code, team = make.choice(("", " (ABC)")), make.choice((1, 1, 2, 4))
    place = make.choice(("<b>{}</b>", "#{}", "{}"))
    who = make.choice(([names, country], [lambda: f"{names()}<br>{country()}"]))
    rows = make.rows([lambda: place.format(make.words(1, 1)), *who], 3, 6)
    return make.headed(rows) if make.random() < 0.3 else rows


def _works(make: _Inventor) -> Rows:
    """Authors and titles, both links, mostly under a header."""
    columns: list[Value] = [lambda: _linked(make.words(2, 2)), lambda: _linked(make.words(1, 5))]
    more: list[Value] = [lambda: str(make.randint(1950, 2024)), make.link, make.sentence]
    columns += make.sample(more, make.choice((0, 0, 1, 2)))
    return [[f"#{make.words(1, 1)}" for _ in columns], *make.rows(columns, 3)]


def _linked_pairs(make: _Inventor) -> Rows:
    rows = make.rows([lambda: _linked(make.words(2, 2)), lambda: _linked(make.words(1, 4))], 3, 6)
    return [[f"#{make.words(1, 1)}" for _ in rows[0]], *rows]


def _unmarked_words(make: _Inventor) -> Rows:
    """Unlike folded names they are in no order, and the first row is a header."""
    return make.rows([make.word] * make.randint(3, 4), 4, 6)


def _linked_figures(make: _Inventor) -> Rows:
    number = make.choice((make.amount(), make.amount(), make.small))
    rows = make.rows([make.link, make.choice((number, lambda: _linked(number())))], 3, 7)
    return [[name, _ICON, value] for name, value in rows] if make.random() < 0.2 else rows


def _paragraphs(make: _Inventor) -> Rows:
    """Clauses, each beside its letter or number."""
    counters = (
        "abcdefghij",
        "ABCDEFGHIJ",
        ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"],
        range(1, 11),
        [f"4.{number}" for number in range(1, 11)],
    )
    form, indent = make.choice(("{}.", "({})", "{})", "<b>{}.</b>")), [""] * (make.random() < 0.3)
    rows = make.rows([lambda: make.words(8, 30) + "."])
    return [
        [*indent, form.format(n), *row] for n, row in zip(make.choice(counters), rows, strict=False)
    ]


def _without_values(make: _Inventor) -> Rows:
    """A script was to fill them in."""
    blank = make.choice(("", "<span></span>"))
    return make.headed(make.rows([make.words, *[lambda: blank] * make.randint(1, 3)], 3))


def _pager(make: _Inventor) -> Rows:
    before, after = make.words(1, 2), make.words(1, 2)
    first, second = (_linked(make.choice((make.small, make.words))()) for _ in range(2))
    rows = make.choice(
        (
            [[f"{before}:", first, f"{after}:", second]],
            [[before, after], [f"« {first}", f"{second} »"]],
        )
    )
    return [[f"#{make.link()}"], *rows] if len(rows) == 1 or make.random() < 0.5 else rows


def _page_layout(make: _Inventor) -> Rows:
    menu = "<table>" + "".join(f"<tr><td>{make.link()}" for _ in range(4)) + "</table>"
    text = "".join(f"<p>{make.sentence()}</p>" for _ in range(make.randint(1, 5)))
    top = make.choice(
        ([make.words()], [_ICON, f"<h1>{make.words()}</h1>"], [make.words(), make.words()])
    )
    return [top, make.sample([menu, text], 2), [make.sentence(), make.link()]][: make.randint(2, 3)]


def _marked_list(make: _Inventor) -> Rows:
    marker = make.choice(("•", "-", "»", "{}.", "[{}]", "{})", "{:02}."))
    item = make.choice((make.link, make.sentence, lambda: _linked(make.sentence())))
    return [[marker.format(number), *row] for number, row in enumerate(make.rows([item], 3), 1)]


def _folded_list(make: _Inventor) -> Rows:
    width, height = make.randint(2, 4), make.randint(4, 10)
    items = sorted(make.words(1, 3) for _ in range(width * height))
    items = list(map(_linked, items)) if make.random() < 0.4 else items
    items = items[: len(items) - make.randrange(width)] + [""] * width
    if make.random() < 0.3:
        return [items[row * width : (row + 1) * width] for row in range(height)]
    return [items[row::height][:width] for row in range(height)]


def _folded_names(make: _Inventor) -> Rows:
    width, height, words = make.randint(2, 5), make.randint(4, 8), make.randint(1, 2)
    names = sorted(make.words(words, words) for _ in range(width * height - make.randrange(3)))
    return [[*names[row::height], ""][:width] for row in range(height)]


def _headlines(make: _Inventor) -> Rows:
    dates = [make.date() for _ in range(make.randint(1, 2))]
    columns: list[Value] = [lambda: make.choice(dates)(), lambda: _linked(make.words(4, 10))]
    rows = make.rows(columns if make.random() < 0.7 else columns[::-1], 3)
    return [[f"#{make.words()}"], *rows] if make.random() < 0.5 else rows


def _navigation_box(make: _Inventor) -> Rows:
    item, gap = make.choice((("<li>{}</li>", ""), ("{}", " · "), ("{}", " | ")))

    most = make.choice((3, 5, 9))

    def links() -> str:
        return gap.join(item.format(make.link()) for _ in range(make.randint(2, most)))

    label = make.choice(("#{}", "#{}", "<b>{}</b>"))
    rows = make.rows([lambda: label.format(make.words()), links], 2, 6)
    return [[f"#{make.link()}"], *rows] if make.random() < 0.7 else rows


def _menu(make: _Inventor) -> Rows:
    rows = make.rows([make.link] * make.randint(2, 5), 2, 6)
    return make.choice((rows, [[f"#{make.words()}"], *rows]))


def _headed_menus(make: _Inventor) -> Rows:
    """Unlike the columns of records, menus differ in length."""
    rows = make.rows([make.link] * make.randint(2, 5), 2, 6)
    for column in make.sample(range(len(rows[0])), len(rows[0]) // 2):
        for row in rows[make.randrange(1, len(rows)) :]:
            row[column] = ""
    return make.headed(rows)


def _form(make: _Inventor) -> Rows:
    label = make.choice(("#{}", "{}:", "{} *", "<label>{}</label>"))
    fields = (
        "<input>",
        "<input>",
        f"<input> {make.words(2, 4)}",
        "<select><option>1<option>2</select>",
    )
    rows = make.rows([lambda: label.format(make.words()), lambda: make.choice(fields)], 1, 7)
    return [*rows, [make.words(), f'<input type="submit"> {make.words()}']]


def _form_with_labels_above(make: _Inventor) -> Rows:
    width = make.randint(2, 3)
    return [
        row
        for labels in make.rows([make.words] * width, 2, 4)
        for row in (labels, ["<input>"] * width)
    ]


def _cards(make: _Inventor) -> Rows:
    price, picture = make.amount(), make.choice((_ICON, _linked(_ICON)))
    name = make.choice((make.link, make.words))
    return make.rows([lambda: f"{picture}<br>{name()}<br>{price()}"] * make.randint(2, 4), 2, 4)


def _calendar_of_events(make: _Inventor) -> Rows:
    def day(number: int) -> str:
        return f"{number} {make.choice((make.link, make.words))()}" if 0 < number < 31 else ""

    start = make.randint(-5, 1)
    return make.headed([list(map(day, range(n, n + 7))) for n in range(start, 31, 7)])


def _addresses(make: _Inventor) -> Rows:
    def block() -> str:
        lines = (make.words(2, 3), f"{make.small()} {make.words()}", make.link(), make.words())
        return "<br>".join(lines[: make.randint(3, 4)])

    return make.rows([block] * make.randint(2, 3), 2, 3)


_GENUINE = (
    _small_numbers,
    _short_words,
    _one_record,
    _headless_records,
    _attributes,
    _ticks,
    _ticked_attributes,
    _headed_texts,
    _records_with_controls,
    _linked_records,
    _records_with_inner_table,
    _results,
    _works,
    _linked_pairs,
    _unmarked_words,
    _linked_figures,
)
_LAYOUT = (
    _page_layout,
    _marked_list,
    _paragraphs,
    _without_values,
    _pager,
    _folded_list,
    _folded_names,
    _headlines,
    _navigation_box,
    _menu,
    _headed_menus,
    _form,
    _form_with_labels_above,
    _cards,
    _addresses,
    _calendar_of_events,
)


def invented_pages() -> Iterator[LabelledPage]:
    """The same pages every time, with one labelled table each. A kind stands for a site."""
    for kind in (*_GENUINE, *_LAYOUT):
        for number in range(_TABLES_A_KIND):
            make = _Inventor(f"{kind.__name__}{number}")
            markup = make.html(kind(make), kind in _GENUINE).encode()
            yield LabelledPage("", kind.__name__, markup, {0: kind in _GENUINE})
