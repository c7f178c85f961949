"""Whatever the locale and the markup, a value is the one that was written, or none."""

from datetime import date
from decimal import Decimal

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tests.structure.tables import table

# A language, the sign between its groups, its decimal mark, its digits, and its forms of a date.
LOCALES = [
    ("en", ",", ".", "0123456789", ["%m/%d/%Y", "%d/%m/%Y", "%B %d, %Y", "%d %b %Y", "%Y-%m-%d"]),
    ("de", ".", ",", "0123456789", ["%d.%m.%Y", "%Y-%m-%d"]),
    ("fr", "\u202f", ",", "0123456789", ["%d/%m/%Y"]),
    ("ru", "\xa0", ",", "0123456789", ["%d.%m.%Y"]),
    ("pt", ".", ",", "0123456789", ["%d/%m/%Y", "%d-%m-%Y"]),
    ("de-CH", "’", ".", "0123456789", ["%d.%m.%Y"]),
    ("ja", "，", "．", "０１２３４５６７８９", ["%Y年%m月%d日", "%Y/%m/%d"]),
    ("ar", "٬", "٫", "٠١٢٣٤٥٦٧٨٩", ["%d/%m/%Y"]),
    ("hi", ",", ".", "०१२३४५६७८९", ["%d-%m-%Y"]),
]
MARKUPS = [
    "{}",
    "<b>{}</b>",
    "{}<sup>a</sup>",
    "{}<sup><a href=#n>12</a></sup>",
    "{}<sup>7</sup>",
    "<span style='display:none'>003</span>{}",
    "<span class=sortkey>17</span>{}",
    "<del>410</del> {}",
    "\u202a{}\u202c",
    "{}*",
    "<input value='{}'>",
]
PRICES = ["${}", "{} €"]
UNITS = ["{}", "{} %", "{} kg", *PRICES]
AMOUNTS = st.tuples(st.integers(-(10**9), 10**9) | st.integers(-9999, 9999), st.integers(0, 3))


def read_back(language, texts):
    rows = [f"Row {number}x|{text}" for number, text in enumerate(texts)]
    found = table("#A|#B", *rows, before=f"<html lang={language}>")
    count = len(rows)
    tidy = found.tidy
    return tidy.values[-1][-count:] if found.sideways else [row[-1] for row in tidy.values]


@seed(12)
@settings(max_examples=400, deadline=None, database=None)
@given(st.sampled_from(LOCALES), st.lists(AMOUNTS, min_size=2, max_size=5), st.data())
def test_a_number_comes_back_or_is_null(locale, amounts, data):
    language, group, mark, digits, _ = locale
    signs = str.maketrans(",.0123456789", group + mark + digits)
    unit, grouping = data.draw(st.sampled_from(UNITS)), data.draw(st.sampled_from([",", ""]))
    most = 2 if unit in PRICES else 3  # a price's mark before three digits parts groups
    numbers = [Decimal(whole).scaleb(-min(places, most)) for whole, places in amounts]
    texts = [
        data.draw(st.sampled_from(MARKUPS)).format(
            unit.format(f"{number:{grouping}f}".translate(signs))
        )
        for number in numbers
    ]
    for number, value in zip(numbers, read_back(language, texts), strict=True):
        assert value is None or Decimal(value) == number


@seed(12)
@settings(max_examples=200, deadline=None, database=None)
@given(
    st.sampled_from(LOCALES),
    st.lists(st.dates(date(1900, 1, 1), date(2099, 1, 1)), min_size=2, max_size=5),
    st.data(),
)
def test_a_date_comes_back_or_is_null(locale, days, data):
    language, _, _, digits, forms = locale
    form, signs = data.draw(st.sampled_from(forms)), str.maketrans("0123456789", digits)
    texts = [
        data.draw(st.sampled_from(MARKUPS)).format(day.strftime(form).translate(signs))
        for day in days
    ]
    for day, value in zip(days, read_back(language, texts), strict=True):
        assert value in (None, day.isoformat())


def test_in_every_locale_plain_values_do_come_back():
    for language, group, mark, digits, forms in LOCALES:
        signs = str.maketrans(",.0123456789", group + mark + digits)
        assert read_back(language, ["1,204.5".translate(signs), "-7".translate(signs)]) == [
            "1204.5",
            "-7",
        ]
        days = [date(2031, 6, day).strftime(forms[0]) for day in (25, 3)]
        assert read_back(language, days) == ["2031-06-25", "2031-06-03"]
