"""Inputs that once gave wrong values, each with what is wanted under the default settings."""

import json
from pathlib import Path

import pytest

from tablejob import extract_tables
from tests.tidy.reading import names, records, types

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE / "cases.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_a_case_gives_what_is_wanted(case):
    tables = extract_tables(
        case.get("html") or HERE.parent / "sheets" / "cases" / Path(case["file"]).name
    )
    found = {"n_tables": len(tables), "titles": [table.title for table in tables]}
    if tables:
        table = max(tables, key=lambda table: table.n_rows * table.n_cols)
        tidy = table.tidy
        found |= {"cells": table.cells, "row_roles": table.row_roles}
        found |= {"names": names(tidy), "types": types(tidy), "values": records(tidy)}
    wanted = case["want"]
    if case.get("or_text"):
        wanted = {
            **wanted,
            "values": [_with_texts(*pair, tidy) for pair in enumerate(wanted["values"])],
        }
    assert {key: found.get(key) for key in wanted} == wanted


def _with_texts(number, record, tidy):
    """A field may stay text, if its parts are not run together into another number."""
    for place, field in enumerate(tidy.fields):
        if field.type == "text" and not isinstance(record[place], str):
            text = tidy.texts[number][place]
            assert not text.lstrip("$").isdecimal() or float(text) == record[place]
            record = [*record[:place], text, *record[place + 1 :]]
        elif field.type == "text" and place:
            record = [*record[:place], tidy.texts[number][place], *record[place + 1 :]]
    return record
