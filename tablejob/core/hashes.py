"""The two hashes of the output. Users store them, so their definitions never change."""

import hashlib
import json

from tablejob.core.buffers import Buffer
from tablejob.core.document import Document
from tablejob.core.texts import Texts

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode
_QUOTE, _BACKSLASH, _SPACE, _COMMA, _OPEN, _CLOSE = b'"\\ ,[]'
_CHUNK_BYTES = 1 << 16


def content_hash(cells: Texts, n_cols: int) -> str:
    """The first 128 bits of the SHA-256 of the rows of cells as compact JSON, in hexadecimal."""
    digest, out = hashlib.sha256(), Buffer(1024)
    out.append(_OPEN)
    for row in range(cells.size // n_cols if n_cols else 0):
        out.write(b",[" if row else b"[")
        for col in range(n_cols):
            if col:
                out.append(_COMMA)
            _write_string(cells, row * n_cols + col, out)
        out.append(_CLOSE)
        if out.size > _CHUNK_BYTES:
            digest.update(out.view())
            out.cut(0)
    out.append(_CLOSE)
    digest.update(out.view())
    return digest.hexdigest()[:32]


def record_key(document: Document) -> str:
    """The record's id, else the SHA-256 of its bytes."""
    return document.record_id or document.record_digest or hashlib.sha256(document.body).hexdigest()


def table_id(record: str, sheet: str | None, table_index: int) -> str:
    """The same hash as `content_hash`, of `[record, sheet, table_index]`."""
    place = f"[{_encode(record)},{'null' if sheet is None else _encode(sheet)},{table_index}]"
    return hashlib.sha256(place.encode()).hexdigest()[:32]


def _write_string(cells: Texts, cell: int, out: Buffer) -> None:
    start = out.size
    out.append(_QUOTE)
    out.copy(cells.data, cells.start(cell), cells.end(cell))
    for at in range(start + 1, out.size):
        if out.data[at] < _SPACE or out.data[at] == _QUOTE or out.data[at] == _BACKSLASH:
            out.cut(start)
            out.write(_encode(cells.text(cell)).encode())
            return
    out.append(_QUOTE)
