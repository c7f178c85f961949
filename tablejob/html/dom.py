"""Choose how parsed pages are read: by the compiled kernel where it loads, else by walk.py."""

import ctypes
import importlib
import os
from typing import Any, Protocol, TypeAlias

from selectolax import lexbor

from tablejob.core.markup import SourceCell, SourceRow
from tablejob.html import elements, walk

Node: TypeAlias = Any  # a selectolax node for walk.py, its address for the kernel

# The kernel mirrors one struct of Lexbor, so it trusts only the releases it was tested on.
_TESTED_LEXBOR = {(3, 1)}
_LEXBOR_FUNCTIONS = (
    "lxb_dom_element_qualified_name",
    "lxb_dom_attr_qualified_name",
    "lxb_dom_attr_value_noi",
    "lxb_dom_element_first_attribute_noi",
    "lxb_dom_element_next_attribute_noi",
    "lxb_html_serialize_tree_cb",
)


class Reader(Protocol):
    """The functions that walk.py defines and documents, and that the kernel repeats."""

    def has_table(self, page: bytes) -> bool: ...
    def is_utf8(self, page: bytes) -> bool: ...
    def handle(self, node: lexbor.LexborNode) -> Node: ...
    def identity(self, node: Node) -> int: ...
    def landmarks(self, root: Node) -> list[tuple[str, Node]]: ...
    def ancestors(self, node: Node, stop: str) -> list[tuple[str, Node]]: ...
    def attributes(self, node: Node) -> dict[str, str]: ...
    def markup(self, node: Node) -> str: ...
    def text(self, node: Node) -> str: ...
    def read_table(self, table: Node) -> tuple[str, list[SourceRow], list[str]]: ...
    def text_before(self, node: Node) -> str: ...
    def text_after(self, node: Node) -> str: ...


def _load_kernel() -> Reader | None:
    version = tuple(getattr(lexbor, f"LEXBOR_VERSION_{part}", 0) for part in ("MAJOR", "MINOR"))
    if version not in _TESTED_LEXBOR:
        return None
    try:
        kernel = importlib.import_module("tablejob.html._kernel")
        library = ctypes.CDLL(lexbor.__file__)
        functions = [ctypes.cast(library[name], ctypes.c_void_p) for name in _LEXBOR_FUNCTIONS]
    except (ImportError, OSError, AttributeError):
        return None
    kernel.bind(
        [function.value for function in functions],
        elements.ROLES,
        tuple(name.encode() for name in elements.LOOK_ATTRIBUTES),
        SourceCell,
        SourceRow,
        elements.CONTEXT_CHARACTERS,
        elements.CONTEXT_NODES,
    )
    return kernel


PLAIN: Reader = walk
KERNEL = None if os.environ.get("TABLEJOB_PLAIN") else _load_kernel()
READER = KERNEL or PLAIN
