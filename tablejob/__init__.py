"""Turn web crawls into a corpus of tables.

The public interface is what this module and `tablejob.spark` export, and the command line.
"""

import tablejob.core.compiled  # noqa: F401 (first, since it decides how the others load)
from tablejob.api import extract_tables
from tablejob.core.version import VERSION as __version__
from tablejob.corpus.api import read_corpus
from tablejob.errors import Refused, TablejobError, UsageError
from tablejob.settings import Settings
from tablejob.table import Table
from tablejob.tidy.view import Tidy

__all__ = [
    "Refused",
    "Settings",
    "Table",
    "TablejobError",
    "Tidy",
    "UsageError",
    "__version__",
    "extract_tables",
    "read_corpus",
]
