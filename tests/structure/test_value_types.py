from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejob import Table
from tablejob.core.column_values import Column


def stored(texts, beside="", language=None, **more):
    cells = [[text, beside] for text in texts]
    roles = ["D"] * len(cells)
    return Table(cells=[["A", "B"], *cells], row_roles=["H", *roles], language=language, **more)


def read(column, beside="", language=None):
    arrow = stored(column.split("|"), beside, language).to_arrow(turn=False)
    kind = stored(column.split("|"), beside, language)._described().columns[0].type
    return kind, None if kind == "text" else arrow[0].to_pylist()


@pytest.mark.parametrize(
    ("column", "value_type", "values"),
    [
        ("0|-7|+12|−3", "integer", [0, -7, 12, -3]),
        ("1,250|980|2,100,000", "integer", [1250, 980, 2100000]),
        ("1.250|2.100.000", "integer", [1250, 2100000]),
        ("1.250|980", "integer", [1250, 980]),
        ("12 500|1'250|12,34,567", "integer", [12500, 1250, 1234567]),
        ("1,200|(350)|△40", "integer", [1200, -350, -40]),
        ("١٢٣|४५|１，２００", "integer", [123, 45, 1200]),
        ("1.250,75|3,5|12", "decimal", [1250.75, 3.5, 12]),
        ("1,250.75|.5|1.2E-05", "decimal", [1250.75, 0.5, 1.2e-05]),
        ("1,250|0,125", "decimal", [1.25, 0.125]),
        ("45.10-|12.00", "decimal", [-45.1, 12]),
        ("1|=2|=2|4.", "integer", [1, 2, 2, 4]),
        ("3|Not held|4|Not held|5", "integer", [3, None, 4, None, 5]),
        ("٣٫٥|٤", "decimal", [3.5, 4]),
        ("12.5%|7 %|0|(2%)", "percent", [12.5, 7, 0, -2]),
        ("$1,200.50|-$3|$(4)|7", "money", [1200.5, -3, -4, 7]),
        ("1.250 €|2.400 €", "money", [1250, 2400]),
        ("12,- €|9,99 €", "money", [12, 9.99]),
        ("CHF 5.50|CHF 1'200.00", "money", [5.5, 1200]),
        ("Yes|no|✓|–", "boolean", [True, False, True, None]),
        ("4|n/a||-|5", "integer", [4, None, None, None, 5]),
    ],
)
def test_a_column_is_read_as_its_type(column, value_type, values):
    assert read(column) == (value_type, values)


@pytest.mark.parametrize(
    "column",
    [
        "2024-03-25|2024/4/1",
        "25/03/2024|01/04/2024",
        "03/25/2024|04/01/2024",
        "25.3.2024|1.4.2024",
        "March 25th, 2024|Mon, Apr 1, 2024",
        "25. März 2024|1 de abril de 2024",
        "25 марта 2024 г.|01-Apr-2024",
        "2024年3月25日|２０２４年４月１日",
    ],
)
def test_dates_are_read_in_many_forms(column):
    assert read(column) == ("date", [date(2024, 3, 25), date(2024, 4, 1)])


def test_a_date_keeps_its_time():
    moments = [datetime(2024, 3, 25, 0, 5), datetime(2024, 3, 25, 14, 30, 9)]
    assert read("2024-03-25 12:05 AM|2024-03-25T14:30:09") == ("date", moments)


@pytest.mark.parametrize(
    "column",
    [
        "00417|12345|22222|33333|44444",
        "4111111111111111|5500000000000004",
        "+4930123456|+4940123456",
        "01/02/2024|03/04/2024|05/05/2024",
        "25/03/2024|03/25/2024",
        "25/03/24|26/03/24",
        "2024-02-30|2024-13-01",
        "1.2.3|10.0.0.1",
        "10²|5 kg|3-4|12:30",
        "(1)|(2)",
        "5%|7|9%|8",
        "1|two|three",
        "1.250|2.375",
        "3.9|3.10|3.11",
        "PHP 7.4|PHP 8.1",
        "192.168.100.200|172.116.254.101",
        "25/03/2567|14/04/2567",
        "1403/01/15|1403/02/20",
        "2024-03-25 9:00-11:00|2024-03-26 9:00-12:00",
        "2024-03-25 9:00 CST|2024-03-26 9:00 CST",
        "|-",
    ],
)
def test_what_would_need_a_guess_stays_text(column):
    assert read(column) == ("text", None)


def test_the_table_and_then_the_language_settle_a_decimal_mark():
    assert read("1.250|2.375", language="de") == ("integer", [1250, 2375])
    assert read("1,250|2,375", language="de") == ("decimal", [1.25, 2.375])
    assert read("1,250|2,375", beside="0.5", language="de") == ("integer", [1250, 2375])
    assert read("1.250|980", language="en") == ("text", None)
    assert read("1.250|2.375", language="en") == ("decimal", [1.25, 2.375])
    assert read("1,250|2,375", beside="1,5", language="en") == ("text", None)


def test_the_table_and_then_the_language_settle_the_order_of_a_date():
    assert read("01/02/2024", beside="03/25/2024")[1] == [date(2024, 1, 2)]
    assert read("01.02.2024", language="de")[1] == [date(2024, 2, 1)]
    assert read("01/02/2024", language="de") == ("text", None)


@given(st.lists(st.text("0123456789.,-+%$€() e/:٫٣*[]", max_size=9), min_size=1, max_size=6))
def test_every_text_with_a_digit_is_read_or_left_over(texts):
    for value_type in ("integer", "decimal", "percent", "money", "date", "boolean"):
        columns = [Column("a", [], value_type), Column("b", [], "text")]
        rows = stored(texts, columns=columns).to_arrow().to_pylist()
        for text, row in zip(texts, rows, strict=True):
            assert (
                row["a"] is not None
                or row.get("a (text)") == text
                or not any(map(str.isdigit, text))
            )
