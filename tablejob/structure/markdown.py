"""A table in GitHub Flavored Markdown. Text from the web stays text: it makes no link or tag."""

import re
from collections.abc import Iterable

from tablejob.structure.columns import PATH_SEPARATOR, first_header
from tablejob.structure.described import Described
from tablejob.structure.outline import Outline
from tablejob.text.controls import with_controls_escaped

_MARKUP = re.compile(r"[\\|`*~<\[]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_FIGURES = ("integer", "decimal", "percent", "money", "quantity")


def to_markdown(table: Described) -> str:
    columns, roles = table.columns, table.row_roles
    sections = Outline.of(table.cells.__getitem__, roles).sections
    header_texts = {tuple(table.cells[row]) for row in first_header(roles)}
    rows = []
    for row, (texts, role) in enumerate(zip(table.cells, roles, strict=True)):
        if row in sections:
            rows.append([sections[row], *[""] * (len(columns) - 1)])
        elif role == "D" or (role == "H" and tuple(texts) not in header_texts):
            rows.append(texts)
    names = [PATH_SEPARATOR.join(column.path) for column in columns]
    return markdown_of(names, [column.type for column in columns], rows)


def markdown_of(names: list[str], types: list[str], rows: list[list[str]]) -> str:
    rule = ["---:" if value_type in _FIGURES else "---" for value_type in types]
    return "\n".join(map(_line, [names, rule, *rows])) if names else ""


def _line(texts: Iterable[str]) -> str:
    escaped = (_MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines())) for text in texts)
    return f"| {with_controls_escaped(' | '.join(escaped))} |"
