"""From the bytes of a document to a parsed page, with as little parsing as will do."""

import re
from collections.abc import Callable
from typing import TypeVar

from tablejob.archives.sniff import has_table
from tablejob.core.compiled import COMPILED
from tablejob.core.document import Document
from tablejob.html.cut_marks import CutMet
from tablejob.html.page import Page
from tablejob.text.charset import to_utf8

if COMPILED:
    from tablejob.html.pruning.prune import pruned

T = TypeVar("T")

# In XML these are empty elements; to an HTML parser they swallow the rest of the page.
_SELF_CLOSED = re.compile(rb"<(script|style|title|textarea|iframe|select|a)(\s[^<>]*)?/>")


def html_with_tables(document: Document) -> bytes | None:
    """The page in UTF-8, or None if it has no table: most pages cost only this search."""
    if not has_table(document.body):
        return None
    html = to_utf8(document.body, document.charset)
    if document.media_type == "application/xhtml+xml":
        html = _SELF_CLOSED.sub(rb"<\1\2></\1>", html)
    return html


def read_page(
    html: bytes, max_nesting: int, read: Callable[[Page], T], only_grids: bool = False
) -> T | None:
    """What `read` makes of a page; None if it has no table. `read` may be called twice.

    `only_grids` tells that it will hardly ask what stands around a table of one row or column.
    """
    if COMPILED:
        if (shorter := pruned(html, only_grids)) is None:
            return None
        try:
            return read(Page(shorter, max_nesting, is_pruned=shorter is not html))
        except CutMet:
            pass
    return read(Page(html, max_nesting))
