"""The tables of one page or workbook, without Spark or Java."""

import warnings
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

from tablejob.archives import sniff
from tablejob.archives.members import Damage
from tablejob.archives.mhtml import unwrapped
from tablejob.archives.sniff import Claim, Format
from tablejob.archives.unpack import Origin, content_of, examine, read_file
from tablejob.archives.workbook_types import MAGIC
from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.errors import InputFailed, Refused
from tablejob.pipeline import pipeline_for
from tablejob.settings import Settings, chosen_settings
from tablejob.table import Table, as_tables


def extract_tables(
    html: str | bytes | PathLike[str],
    *,
    url: str | None = None,
    charset: str | None = None,
    settings: Settings | None = None,
    **changes: Any,
) -> list[Table]:
    """The genuine tables of one page or workbook, in document order.

    A `str` is a page's markup. Bytes, or the file at a `pathlib.Path`, are a page or a workbook
    (xlsx, xls, ods, CSV, TSV), gzipped or not, as their content says. Text is decoded as a
    browser would, with `charset` as the HTTP header's label. Links resolve against `url`. Any
    setting can be given by name, such as `keep="all"` or `detector="rl"`.

    A document that is damaged or past a limit raises `Refused`; such a table or sheet is left out
    with a warning. All is read in this process, so the limits on time and memory do not apply.
    """
    chosen = chosen_settings(settings, changes)
    if isinstance(html, str):
        document = Document(html.encode("utf-8", "replace"), media_type="text/html")
        charset = "utf-8"
    elif isinstance(html, bytes):
        document = _from_bytes(html, url, chosen)
    elif isinstance(html, PathLike):
        document = _from_file(Path(html), chosen)
    else:
        raise TypeError(f"Expected a page as str or bytes, or a Path, not {type(html).__name__}.")
    if len(document.body) > chosen.max_document_bytes:
        raise Refused.too_large(chosen.max_document_bytes)
    document.url, document.charset = url, charset
    results = pipeline_for(chosen).tables(document, Tally())
    for problem in (result for result in results if isinstance(result, Problem)):
        warnings.warn(problem.detail, stacklevel=2)
    return as_tables(results)


def _from_bytes(data: bytes, url: str | None, settings: Settings) -> Document:
    try:
        body = content_of(BytesIO(data), settings.max_document_bytes, Tally())
    except Damage as error:
        raise Refused(error.reason, error.detail) from None
    name = (url or "").partition("?")[0]
    claim = Claim.WORKBOOK if sniff.is_called_workbook(name) else Claim.NOTHING
    # A fragment of a page may open with text, and its lines may happen to hold as many commas.
    if not body.startswith(MAGIC) and sniff.has_table(body):
        claim = Claim.PAGE
    kind = sniff.document_type(BytesIO(body), claim) or sniff.HTML
    return Document(unwrapped(body), is_workbook=kind != sniff.HTML, media_type=kind)


def _from_file(path: Path, settings: Settings) -> Document:
    with path.open("rb") as file:
        try:
            opening = examine(file, path.name)
            if not opening.head:
                raise Refused("cut-off", f"{path} is empty.")
            if opening.format not in (Format.HTML, Format.WORKBOOK):
                raise Refused("unknown-format", f"{path} is no HTML page and no workbook.")
            found = next(read_file(file, Origin(str(path)), settings, Tally()))
        except InputFailed as error:
            raise Refused(error.reason, error.detail) from None
    if isinstance(found, Problem):
        raise Refused(found.reason, found.detail)
    return found
