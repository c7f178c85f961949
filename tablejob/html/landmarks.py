"""One pass over a parsed page that finds its tables, its headings and its page-wide tags."""

from tablejob.core.buffers import Buffer, Ints
from tablejob.errors import Refused
from tablejob.html.cut_marks import CUT_HEADING, is_cut
from tablejob.html.elements import ROLES, Role, Tag
from tablejob.html.nodes import Dom


class Landmarks:
    """All lists are in document order."""

    def __init__(self, dom: Dom, max_nesting: int, is_pruned: bool) -> None:
        self.tables: list[int] = []
        self.parents = Ints()  # for each table the index of the one around it, or -1
        self.headings_above = Ints()  # for each table, how many headings come before it
        self.row_counts = Ints()  # for each table, its own `tr` elements, hidden ones too
        self.headings: list[int] = []  # with a mark for those that were cut out
        self.title = 0
        self.bases: list[int] = []
        self.metas: list[int] = []
        self.styles: list[int] = []
        self.links: list[int] = []  # `link` and `a` elements
        self.times: list[int] = []
        self.scripts: list[int] = []
        self.n_cells = 0
        self._dom = dom
        self._max_nesting = max_nesting
        self._is_pruned = is_pruned
        self._open_tables = Ints()
        self._open_pictures = 0
        self._scratch = Buffer()
        self._walk()

    def _walk(self) -> None:
        dom, node = self._dom, self._dom.root
        while True:
            tag = dom.tag(node)
            if tag != Tag.TEXT:
                self._enter(node, tag)
                if child := dom.first_child(node):
                    node = child
                    continue
                self._leave(tag)
            while node != dom.root and not (following := dom.following(node)):
                node = dom.parent(node)
                self._leave(dom.tag(node))
            if node == dom.root:
                return
            node = following

    def _enter(self, node: int, tag: int) -> None:
        self.n_cells += tag in (Tag.TD, Tag.TH)
        self._open_pictures += tag == Tag.SVG
        if tag == Tag.TABLE:
            self._add_table(node)
        elif tag == Tag.TR and self._open_tables.size:
            self.row_counts.data[self._open_tables.last()] += 1
        elif ROLES[tag] & Role.HEADING or (tag == Tag.COMMENT and self._stands_for_heading(node)):
            self.headings.append(node)
        elif tag == Tag.META:
            self.metas.append(node)
        elif tag in (Tag.A, Tag.LINK):
            self.links.append(node)
        elif tag == Tag.TIME:
            self.times.append(node)
        elif tag == Tag.SCRIPT and self._dom.first_child(node):
            self.scripts.append(node)
        elif tag == Tag.STYLE and self._applies(node):
            self.styles.append(node)
        elif tag == Tag.BASE:
            self.bases.append(node)
        elif tag == Tag.TITLE and not self.title and not self._open_pictures:
            self.title = node

    def _leave(self, tag: int) -> None:
        self._open_pictures -= tag == Tag.SVG
        if tag == Tag.TABLE:
            self._open_tables.pop()

    def _add_table(self, node: int) -> None:
        if self._open_tables.size == self._max_nesting:
            raise Refused("too-deep", f"Tables are nested more than {self._max_nesting} deep.")
        self.parents.append(self._open_tables.last() if self._open_tables.size else -1)
        self.headings_above.append(len(self.headings))
        self.row_counts.append(0)
        self._open_tables.append(len(self.tables))
        self.tables.append(node)

    def _applies(self, style: int) -> bool:
        return not self._open_pictures and self._dom.tag(self._dom.parent(style)) != Tag.NOSCRIPT

    def _stands_for_heading(self, comment: int) -> bool:
        return self._is_pruned and is_cut(self._dom, comment, CUT_HEADING, self._scratch)
