"""The nodes of a parsed page, through selectolax. nodes.pyx takes this file's place when compiled.

A node is a number, and 0 is none.
"""

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from tablejob.core.buffers import Buffer, Ints
from tablejob.html.elements import TAG_NUMBERS, Tag


class Dom:
    def __init__(self, page: bytes) -> None:
        self._nodes: dict[int, LexborNode] = {}
        self._parser = LexborHTMLParser(page, options=LexborDocumentOptions.WO_EVENTS)
        self.root = self._number(self._parser.root)

    def first_child(self, node: int) -> int:
        return self._number(self._nodes[node].first_child)

    def last_child(self, node: int) -> int:
        return self._number(self._nodes[node].last_child)

    def following(self, node: int) -> int:
        return self._number(self._nodes[node].next)

    def preceding(self, node: int) -> int:
        return self._number(self._nodes[node].prev)

    def parent(self, node: int) -> int:
        return self._number(self._nodes[node].parent)

    def tag(self, node: int) -> int:
        """One of the numbers in elements.py."""
        found = self._nodes[node]
        if found.is_element_node:
            return TAG_NUMBERS.get(self.tag_name(node), Tag.ELEMENT)
        return (
            Tag.TEXT if found.is_text_node else Tag.COMMENT if found.is_comment_node else Tag.OTHER
        )

    def tag_name(self, node: int) -> str:
        return (self._nodes[node].tag or "").lower()

    def write_text(self, node: int, out: Buffer) -> None:
        """Of a text node or a comment."""
        found = self._nodes[node]
        out.write((found.text_content or found.comment_content or "").encode())

    def write_attributes(self, node: int, out: Buffer, ends: Ints) -> None:
        """Each name and each value, and where it ends."""
        for name, value in self._nodes[node].attributes.items():
            for part in (name, value or ""):
                out.write(part.encode())
                ends.append(out.size)

    def html(self, node: int) -> bytes:
        return (self._nodes[node].html or "").encode()

    def _number(self, node: LexborNode | None) -> int:
        if node is None:
            return 0
        self._nodes[node.mem_id] = node
        return node.mem_id
