"""A table on its way from a document to its row of tables/. It holds nothing of its page."""

from typing import Any

from tablejob.core.buffers import Ints
from tablejob.core.grid import Grid
from tablejob.core.hashes import content_hash
from tablejob.core.texts import Texts
from tablejob.html.links import Links
from tablejob.tidy.tidying import Tidied

_BYTES_A_ROW = 200


class Found:
    """`values` are by column, and what is absent is null. The large columns stay in arrays."""

    def __init__(self, grid: Grid, links: Links | None, values: dict[str, Any]) -> None:
        self.values = values
        self.links = links
        self.tidy: Tidied | None = values.pop("tidy", None)
        self.n_rows: int = grid.n_rows
        self.n_cols: int = grid.n_cols
        self.spans: Ints = grid.spans
        self.cells: Texts = _slot_texts(grid)
        values["n_rows"], values["n_cols"] = grid.n_rows, grid.n_cols
        values["content_hash"] = content_hash(self.cells, grid.n_cols)

    def size(self) -> int:
        """About the bytes of all its columns."""
        size = _BYTES_A_ROW + self.cells.bytes_held() + 4 * (self.n_rows + self.spans.size)
        if self.links is not None:
            size += self.links.urls.bytes_held() + 8 * self.links.rows.size
        if self.tidy is not None:
            size += self.tidy.texts.bytes_held() + self.tidy.values.bytes_held()
            size += 8 * self.tidy.n_records + _size_of(self.tidy.fields)
        for value in self.values.values():
            size += _size_of(value)
        return size


def _slot_texts(grid: Grid) -> Texts:
    texts = Texts(grid.n_rows * grid.n_cols, grid.text_bytes())
    for slot in range(grid.n_rows * grid.n_cols):
        grid.cells.write_text(grid.slots[slot], texts.data)
        texts.close()
    return texts


def _size_of(value: object) -> int:
    if isinstance(value, (str, bytes)):
        return len(value)
    size = 0
    if isinstance(value, (list, tuple)):
        for item in value:
            size += 4 + _size_of(item)
    return size
