import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejob.sheets.readers.number_formats import built_in_format, number_format


@pytest.mark.parametrize(
    ("code", "value", "expected"),
    [
        ("General", 0.1 + 0.2, "0.3"),
        ("General", 410.0, "410"),
        ("General", -0.0, "0"),
        ("General", -2.5, "-2.5"),
        ("General", 123456789012345.0, "123456789012345"),
        ("@", 17.0, "17"),
        ("0%", 0.07, "7%"),
        ("0.0%", 0.2565, "25.7%"),
        ('0.0"%"', 25.6, "25.6%"),
        ("00000", 417, "00417"),
        ("000-0000", 600001, "060-0001"),
        (r"00\.00", 123, "01.23"),
        ("0.00", 2.675, "2.68"),
        ("0.0#", 2.5, "2.5"),
        ("0.0", -0.01, "0.0"),
        ("#,##0.00", -1234.5, "-1,234.50"),
        ("#,##0.0,,", 12_345_678, "12.3"),
        ("#,##0_);[Red](#,##0)", -1234, "(1,234)"),
        ('_-* #,##0_-;-* #,##0_-;_-* "-"??_-;_-@_-', 0, "-"),
        ("#,##0.00 [$€-407]", 5, "5.00 €"),
        ('0 "days"', 3, "3 days"),
        ("0.00E+00", 12345, "1.23E+04"),
        ("# ?/?", 1.5, "1.5"),
        (";;;", 12, "12"),
        ("m/d/yy", 45355, "2024-03-04"),
        ("[$-409]mmm-yy;@", 45355, "2024-03-04"),
        ('[$-411]ggge"年"', 45355, "2024-03-04"),
        ("dd.mm.yyyy hh:mm", 45355.5, "2024-03-04T12:00:00"),
        ("h:mm AM/PM", 0.75, "18:00:00"),
        ("[h]:mm", 1.5, "36:00:00"),
        ("yyyy-mm-dd", 1, "1900-01-01"),
        ("yyyy-mm-dd", 1e9, "1000000000"),
    ],
)
def test_a_number_is_shown_by_its_format(code, value, expected):
    assert number_format(code).show(value) == expected


def test_a_workbook_from_an_old_mac_counts_days_from_1904():
    assert number_format("yyyy-mm-dd", True).show(43893) == "2024-03-04"


@pytest.mark.parametrize("number", [14, 31, 57])
def test_the_built_in_dates_of_every_locale_are_dates(number):
    assert number_format(built_in_format(number)).show(45355) == "2024-03-04"


@given(st.text('0#?.,%;"\\[]$_*/-E+ymdhs@ ', max_size=12), st.floats())
def test_no_format_fails_or_loses_a_number(code, value):
    assert number_format(code).show(value)
