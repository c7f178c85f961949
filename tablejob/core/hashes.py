"""The two hashes of the output. Users store them, so their definitions never change."""

import hashlib
import json
from collections.abc import Sequence

from tablejob.core.document import Document

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def content_hash(cells: Sequence[Sequence[str]]) -> str:
    """The first 128 bits of the SHA-256 of the grid as compact JSON, in hexadecimal."""
    return _hash(cells)


def record_key(document: Document) -> str:
    """The record's id, else the SHA-256 of its bytes."""
    return document.record_id or document.record_digest or hashlib.sha256(document.body).hexdigest()


def table_id(record: str, sheet: str | None, table_index: int) -> str:
    """The same hash as `content_hash`, of `[record, sheet, table_index]`."""
    return _hash([record, sheet, table_index])


def _hash(value: object) -> str:
    return hashlib.sha256(_encode(value).encode()).hexdigest()[:32]
