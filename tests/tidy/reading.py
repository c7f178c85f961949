"""Tidy views of small tables, and their records as plain values."""

from tablejob import extract_tables
from tests.structure.tables import markup

NUMBERS = ("integer", "decimal", "percent", "money", "quantity")


def tidy_of(*rows, language="en", before=""):
    """Of rows as `markup` takes them, whatever the verdict."""
    page = f"<html lang='{language}'>{before}{markup(*rows)}"
    return extract_tables(page, detector="all")[0].tidy


def names(tidy):
    return [field.name for field in tidy.fields]


def types(tidy):
    return [field.type for field in tidy.fields]


def records(tidy):
    return [
        [
            plain(field.type, text, value)
            for field, text, value in zip(tidy.fields, *row, strict=True)
        ]
        for row in zip(tidy.texts, tidy.values, strict=True)
    ]


def plain(value_type, text, value):
    if value_type == "text":
        return text or None
    if value is None or value_type == "date":
        return value
    return float(value) if value_type in NUMBERS else value == "true"
