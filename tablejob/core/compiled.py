"""Whether the compiled modules are in use. `tablejob` imports this before any of them."""

import ctypes
import os
import sys
from collections.abc import Sequence
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType

SLOW = (
    "tablejob ran without its compiled core, which gives the same tables but is many times "
    "slower. Install it with pip where there is a C compiler, and do not set TABLEJOB_PLAIN."
)


class _SourcesOnly:
    """Finds the package's .py files, which their compiled forms would otherwise hide."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not path or not name.startswith("tablejob."):
            return None
        return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)


def address_of(function: str, extension: ModuleType) -> int:
    """Of a C function that another package's extension module exports."""
    return ctypes.cast(ctypes.CDLL(extension.__file__)[function], ctypes.c_void_p).value or 0


_ASKED_FOR_PLAIN = bool(os.environ.get("TABLEJOB_PLAIN"))
if _ASKED_FOR_PLAIN:
    sys.meta_path.insert(0, _SourcesOnly)

COMPILED = not _ASKED_FOR_PLAIN and find_spec("tablejob.core._cython") is not None
