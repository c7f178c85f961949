"""An HTML table as its author wrote it: rows of source cells, before any grid is laid out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol


class SourceCell(NamedTuple):
    """A visible `td` or `th`. The compiled kernel fills these fields by position."""

    text: str
    alt: str  # of its images
    tags: tuple[str, ...]  # its own, then those of the elements inside it, in pre-order
    attributes: dict[str, str]
    links: tuple[str, ...]  # each `href` as written
    linked: int  # characters of `text`, spaces aside, that stand in a link
    bold: int  # the same for `b`, `strong` and headings
    scripts: int
    looks: tuple[str, ...]  # "name=value" for the styling attributes of the elements inside it
    tables: tuple[int, ...]  # the identities of the visible tables directly inside it


class SourceRow(NamedTuple):
    """A visible `tr`. `tags` and `depths` spell its tree of elements in pre-order."""

    cells: list[SourceCell]
    tags: tuple[str, ...]
    depths: tuple[int, ...]
    attributes: dict[str, str]
    section: str  # thead, tbody or tfoot
    group: int  # the number of its row group; no span leaves a group


class TableMarkup(Protocol):
    """What a detector may ask of a table. Each answer is worked out when first asked for."""

    @property
    def index(self) -> int:
        """The position among all `table` elements of the page, in document order."""

    @property
    def identity(self) -> int:
        """What stands for this table in `SourceCell.tables`."""

    @property
    def parent(self) -> int | None:
        """The index of the enclosing table."""

    @property
    def children(self) -> Sequence[int]:
        """The indexes of the tables directly inside."""

    @property
    def ancestors(self) -> Sequence[str]:
        """The tags around the table, from the inside out, as far as the enclosing table."""

    @property
    def is_leaf(self) -> bool: ...

    @property
    def rows(self) -> Sequence[SourceRow]:
        """The table's own visible rows, in the order head, bodies, foot."""

    @property
    def attributes(self) -> Mapping[str, str]: ...

    @property
    def caption(self) -> str: ...

    @property
    def heading(self) -> str:
        """The nearest heading above."""

    @property
    def text_before(self) -> str:
        """The visible text just before the table, with a line for each block."""

    @property
    def text_after(self) -> str: ...

    @property
    def html(self) -> str: ...
