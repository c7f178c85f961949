"""Small tables, one string a row: "|" parts cells, "#" makes a th, "*2" and "^2" span."""

import re

from tablejob import extract_tables

_CELL = re.compile(r"(#?)(.*?)(?:\*(\d+))?(?:\^(\d+))?")


def markup(*rows):
    def cell(written):
        heads, text, cols, rows = _CELL.fullmatch(written).groups()
        spans = (f" colspan={cols}" if cols else "") + (f" rowspan={rows}" if rows else "")
        return f"<{'th' if heads else 'td'}{spans}>{text}"

    lines = ("<tr>" + "".join(map(cell, row.split("|"))) for row in rows)
    return f"<table>{''.join(lines)}</table>"


def parsed(page, **settings):
    return extract_tables(page, detector="all", **settings)[-1]


def table(*rows, before="", after="", **settings):
    return parsed(before + markup(*rows) + after, **settings)


def records(found, **options):
    return found.to_arrow(**options).to_pylist()


QUARTERS = (
    "#Region^2|#2023*2|#2024*2",
    "#Q1|#Q2|#Q1|#Q2",
    "North|11|12|13|14",
    "South|25|26|27|28",
    "East|35|36|37|38",
)
GROCERIES = (
    "#Item|#Count|#Price",
    "Fruit*3",
    "Apple|3|$1.20",
    "Pear|4|$2.10",
    "Vegetables*3",
    "Leek|1|$0.80",
    "Kale|2|$1.10",
)
PEOPLE_SIDEWAYS = (
    "#Name|Ann|Bob|Cy",
    "#Age|31|42|23",
    "#City|Oslo|Rome|Bern",
    "#Joined|2020-01-02|2021-03-04|2022-05-06",
)
