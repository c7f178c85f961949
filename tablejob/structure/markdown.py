"""A table in GitHub Flavored Markdown. Text from the web stays text: it makes no link or tag."""

import re
from collections.abc import Iterable

from tablejob.structure.columns import PATH_SEPARATOR, first_header
from tablejob.structure.described import Described
from tablejob.structure.outline import Outline

_MARKUP = re.compile(r"[\\|`*~<\[]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_FIGURES = ("integer", "decimal", "percent", "money")


def to_markdown(table: Described) -> str:
    columns, roles = table.columns, table.row_roles
    if not columns:
        return ""
    sections = Outline.of(table.cells.__getitem__, roles).sections

    header_texts = {tuple(table.cells[row]) for row in first_header(roles)}
    lines = [
        _line(PATH_SEPARATOR.join(column.path) for column in columns),
        _line("---:" if column.type in _FIGURES else "---" for column in columns),
    ]
    for row, (texts, role) in enumerate(zip(table.cells, roles, strict=True)):
        if row in sections:
            lines.append(_line([sections[row], *[""] * (len(columns) - 1)]))
        elif role == "D" or (role == "H" and tuple(texts) not in header_texts):
            lines.append(_line(texts))
    return "\n".join(lines)


def _line(texts: Iterable[str]) -> str:
    escaped = (_MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines())) for text in texts)
    return f"| {' | '.join(escaped)} |"
