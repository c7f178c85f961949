"""A parsed page: its tree of tables, and what it says about itself."""

from tablejob.core.buffers import Buffer, Ints
from tablejob.core.grid import Grid
from tablejob.html.attributes import Attributes
from tablejob.html.class_rules import ClassRules
from tablejob.html.content import ContentReader
from tablejob.html.context import CONTEXT_CHARACTERS, ContextReader
from tablejob.html.elements import Attribute, Tag
from tablejob.html.landmarks import Landmarks
from tablejob.html.layout import lay_out
from tablejob.html.markup import Markup
from tablejob.html.nodes import Dom
from tablejob.html.rows import RowReader


class Page:
    """A page, parsed once. If it was pruned, asking for what was cut out raises `CutMet`."""

    def __init__(self, html: bytes, max_nesting: int, is_pruned: bool = False) -> None:
        self.dom = Dom(html)
        self.landmarks = Landmarks(self.dom, max_nesting, is_pruned)
        self.markup = Markup(self.landmarks.n_cells, self.landmarks.row_counts.total())
        indexes = {node: index for index, node in enumerate(self.landmarks.tables)}
        self.classes = ClassRules(self.dom, self.landmarks.styles)
        self.content = ContentReader(self.dom, self.markup, indexes, self.classes, is_pruned)
        self.row_reader = RowReader(self.dom, self.markup, self.content)
        self._is_pruned = is_pruned
        self._context: ContextReader | None = None
        self._attributes = Attributes(self.dom)
        self._heading_texts: dict[int, str] = {0: ""}  # by node, and the clean ones by its negative
        self._nearest_headings: dict[int, int] = {0: 0}

    def tables(self) -> list["PageTable"]:
        """Every `table` element, in document order.

        The page does not keep them: with no cycle, its memory is freed as soon as it is done.
        """
        tables: list[PageTable] = []
        for index, node in enumerate(self.landmarks.tables):
            table = PageTable(self, node, index, self.landmarks.parents.at(index))
            if table.parent >= 0:
                around = tables[table.parent]
                around.adopt(index)
            tables.append(table)
        return tables

    def context(self) -> ContextReader:
        """Most pages never need one."""
        if self._context is None:
            self._context = ContextReader(self.dom, self._is_pruned)
        return self._context

    def attributes(self, node: int) -> Attributes:
        """Valid until the next call."""
        self._attributes.read(node)
        return self._attributes

    def title(self) -> str | None:
        text = Buffer()
        node = self.landmarks.title and self.dom.first_child(self.landmarks.title)
        if node and self.dom.tag(node) == Tag.TEXT:
            self.dom.write_text(node, text)
        return " ".join(text.decoded(0, text.size).split()) or None

    def language(self) -> str | None:
        root = self.attributes(self.dom.root)
        return root.text(Attribute.LANG) or root.text(Attribute.XML_LANG)

    def base(self) -> str | None:
        for node in self.landmarks.bases:
            if (href := self.attributes(node).text(Attribute.HREF)) is not None:
                return href
        return None

    def robots(self) -> list[str]:
        found = []
        for node in self.landmarks.metas:
            attributes = self.attributes(node)
            name = attributes.find(Attribute.NAME)
            if name >= 0 and attributes.value_is(name, b"robots"):
                found.append(attributes.text(Attribute.CONTENT) or "")
        return found

    def nearest_heading(self, count: int) -> int:
        """The last among the first `count` headings that shows any text; 0 if none does."""
        number, node = count, 0
        while not node and number not in self._nearest_headings:
            number -= 1
            node = self.landmarks.headings[number]
            node = node if self.heading_text(node, False) else 0
        node = self._nearest_headings[count] = node or self._nearest_headings[number]
        return node

    def heading_text(self, node: int, is_clean: bool) -> str:
        key = -node if is_clean else node
        if key not in self._heading_texts:
            text = self.content.clean_text(node) if is_clean else self.content.visible_text(node)
            self._heading_texts[key] = text[:CONTEXT_CHARACTERS].rstrip()
        return self._heading_texts[key]


class PageTable:
    """A `table` element. It knows its place among the others, and reads the rest when asked."""

    def __init__(self, page: Page, node: int, index: int, parent: int) -> None:
        self.page = page
        self.markup: Markup = page.markup
        self.node = node
        self.index = index
        self.parent = parent  # the index of the enclosing table, or -1
        self.most_rows: int = page.landmarks.row_counts.at(self.index)  # known without reading any
        self.children: list[int] = []
        self.is_leaf = True
        # For a table that was joined: the rows that stand outside its element.
        self.above: list[int] | None = None
        self.below: list[int] | None = None
        self._rows: Ints | None = None
        self._caption: str | None = None
        self._text_before: str | None = None
        self._text_after: str | None = None

    def adopt(self, child: int) -> None:
        self.children.append(child)
        self.is_leaf = False

    def joined(
        self, above: list[int], below: list[int], caption: str, text_before: str, text_after: str
    ) -> "PageTable":
        """A table in this one's place, with more rows above and below its own."""
        table = PageTable(self.page, self.node, self.index, self.parent)
        table.is_leaf, table.above, table.below = False, above, below
        table._rows = Ints()
        for row in [*above, *self.rows().to_list(), *below]:
            table._rows.append(row)
        table.most_rows = table._rows.size
        table._caption, table._text_before, table._text_after = caption, text_before, text_after
        return table

    def rows(self) -> Ints:
        """The numbers in `markup` of its own visible rows, in the order head, bodies, foot."""
        if self._rows is None:
            self._rows = self.page.row_reader.rows_of(self.node)
        return self._rows

    def grid(self, max_slots: int) -> Grid:
        return lay_out(self.markup, self.rows(), max_slots)

    def ancestors(self) -> Ints:
        """The tags around the table, from the inside out, as far as the enclosing table."""
        dom, tags = self.page.dom, Ints(32)
        node = dom.parent(self.node)
        while dom.tag(node) >= Tag.ELEMENT and not (tags.size and tags.last() == Tag.TABLE):
            tags.append(dom.tag(node))
            node = dom.parent(node)
        return tags

    def caption(self) -> str:
        if self._caption is None:
            self._caption = self.page.row_reader.caption_of(self.node)
        return self._caption

    def clean_caption(self) -> str:
        node = self.page.row_reader.caption_in(self.node) if self.caption() else 0
        return self.page.content.clean_text(node) if node else self.caption()

    def heading(self) -> str:
        """The nearest one above."""
        return self.page.heading_text(self.heading_node(), False)

    def clean_heading(self) -> str:
        return self.page.heading_text(self.heading_node(), True)

    def heading_node(self) -> int:
        return self.page.nearest_heading(self.page.landmarks.headings_above.at(self.index))

    def text_before(self) -> str:
        if self._text_before is None:
            self._text_before = self.page.context().text_before(self.node)
        return self._text_before

    def text_after(self) -> str:
        if self._text_after is None:
            self._text_after = self.page.context().text_after(self.node)
        return self._text_after
