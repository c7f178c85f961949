"""A page or workbook as it came out of an input, and what stands in for one that did not."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

_CHARSET_PARAMETER = re.compile(r"""charset\s*=\s*["']?\s*([^\s;,"']+)""", re.IGNORECASE)


@dataclass(slots=True)
class Document:
    """The bytes of a page or workbook, with what its record says about them."""

    body: bytes
    is_workbook: bool = False
    source: str | None = None
    record_offset: int | None = None
    record_length: int | None = None
    record_id: str | None = None
    url: str | None = None
    media_type: str | None = None
    charset: str | None = None
    fetched_at: datetime | None = None
    robots: str | None = None
    language: str | None = None
    truncated: bool = False
    # Stands in for the id of a record that has none; without it the body does.
    record_digest: str | None = None

    def problem(self, reason: str, detail: str) -> "Problem":
        return Problem(self.source, self.record_offset, self.url, reason, detail)


class Problem(NamedTuple):
    """One row of errors/."""

    source: str | None
    record_offset: int | None
    url: str | None
    reason: str
    detail: str


def charset_label(content_type: str | None) -> str | None:
    """The label in a `Content-Type` value."""
    match = _CHARSET_PARAMETER.search(content_type or "")
    return match[1] if match else None
