"""What two tables are compared by: the set of their data rows.

Their similarity is the Jaccard index of those sets: the rows in both over the rows in either.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any

COMPARED_COLUMNS = ("cells", "row_roles", "spans")

# "No results" under two different headers is two different tables.
_FEWEST_ROWS = 3


def row_hashes(table: Mapping[str, Any]) -> list[int]:
    """A signed 64-bit hash of each distinct data row of a row of tables/.

    A table with too few of them to tell it by gets one hash, of its whole text.
    """
    texts = [_comparable(row) for row in table["cells"]]
    roles = table["row_roles"] or _guessed_roles(texts, table["spans"] or ())
    data = {text for text, role in zip(texts, roles, strict=True) if text and role == "D"}
    if len(data) < _FEWEST_ROWS:
        data = {"\n".join(filter(None, texts))}
    digests = (blake2b(text.encode(), digest_size=8).digest() for text in data)
    return sorted(int.from_bytes(digest, signed=True) for digest in digests)


def _comparable(row: Sequence[str]) -> str:
    """Case, spaces and the width of characters make no difference; a cell's column does."""
    text = unicodedata.normalize("NFKC", "\0".join(row)).casefold()
    return "".join(text.split()).rstrip("\0")


def _guessed_roles(texts: Sequence[str], spans: Sequence[Mapping[str, int]]) -> list[str]:
    """Without `row_roles`, the header is the first row with text and those its spans lead to."""
    end = next((number for number, text in enumerate(texts) if text), 0) + 1
    for span in sorted(spans, key=lambda span: span["row"]):
        if span["row"] < end:
            end = max(end, span["row"] + max(span["rows"], 2))
    if end > max(len(texts) // 2, 6):  # such spans are the table's layout, and not a header
        end = 1
    return ["H" if number < end else "D" for number in range(len(texts))]
