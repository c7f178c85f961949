"""The comments that pruning leaves where it has cut something out."""

from tablejob.core.buffers import Buffer
from tablejob.html.nodes import Dom

CUT = b"tablejob:cut"
CUT_HEADING = b"tablejob:cut-heading"


class CutMet(Exception):
    """A walk needs what was cut out, so the page must be parsed whole."""


def is_cut(dom: Dom, comment: int, mark: bytes, scratch: Buffer) -> bool:
    """`CUT` stands for both marks."""
    start = scratch.size
    dom.write_text(comment, scratch)
    found = scratch.starts_with(start, scratch.size, mark)
    scratch.cut(start)
    return found
