"""The tables of one page, without Spark or Java."""

import warnings
from typing import Any

from tablejob.document import Document, Problem
from tablejob.errors import Refused
from tablejob.pipeline import pipeline_for
from tablejob.settings import Settings
from tablejob.table import Table
from tablejob.tally import Tally


def extract_tables(
    html: str | bytes,
    *,
    url: str | None = None,
    charset: str | None = None,
    settings: Settings | None = None,
    **changes: Any,
) -> list[Table]:
    """The genuine tables of one page, in document order.

    Bytes are decoded as a browser would, with `charset` as the HTTP header's label. Links resolve
    against `url`. Any setting can be given by name, such as `keep="all"` or `detector="rl"`.

    A page past a limit raises `Refused`; a table past one is left out with a warning. The page is
    parsed in this process, so the limits on time and memory do not apply.
    """
    if isinstance(html, str):
        html, charset = html.encode("utf-8", "replace"), "utf-8"
    elif not isinstance(html, bytes):
        raise TypeError(f"Expected a page as str or bytes, not {type(html).__name__}.")
    chosen = (settings or Settings()).replace(**changes)
    if len(html) > chosen.max_document_bytes:
        raise Refused.too_large(chosen.max_document_bytes)
    document = Document(html, url=url, charset=charset, media_type="text/html")
    tables = []
    for result in pipeline_for(chosen).tables(document, Tally()):
        if isinstance(result, Problem):
            warnings.warn(result.detail, stacklevel=2)
        else:
            tables.append(result)
    return tables
