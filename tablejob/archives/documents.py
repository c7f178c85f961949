"""Pick the pages and workbooks out of an archive's records."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from io import BytesIO
from typing import NamedTuple

from tablejob.archives import sniff, workbook_types
from tablejob.archives.bodies import decode_body
from tablejob.archives.members import Damage, Record, Skipped
from tablejob.archives.mhtml import unwrapped
from tablejob.archives.records import MAX_HEADER_BYTES
from tablejob.archives.sniff import Claim
from tablejob.archives.syntax import ARC, BLANK_LINE, Syntax, parse_headers
from tablejob.archives.truncation import SILENT_CUT, http_length, was_cut
from tablejob.core.document import Document, Problem, charset_label
from tablejob.core.tally import Tally
from tablejob.errors import Refused

HTML_TYPES = frozenset({sniff.HTML, sniff.XHTML})

# Labels that say nothing, so that the bytes decide.
_VAGUE_TYPES = frozenset(
    {"", "*/*", "no-type", "unknown/unknown", "application/unknown", "application/octet-stream"}
)
_FILE_NAME = re.compile(r"""filename\*?\s*=\s*["']?([^";]+)""", re.IGNORECASE)
_STATUS_LINE = re.compile(rb"[\r\n]{0,4}HTTP/?[\d.]*[ \t]+(\d{3})", re.IGNORECASE)
_MEDIA_TYPE = re.compile(r"[\w.+*-]+/[\w.+*-]+", re.ASCII)
_LANGUAGE_GUESS = re.compile(rb'languages-cld2:.*?"code"\s*:\s*"([\w-]+)"')
_PAGE_FIELD = re.compile(rb"\ncontent-type[ \t]*:[ \t]*(?:text/|application/x)html", re.IGNORECASE)
_YEAR_OR_MONTH = re.compile(r"\d{4}(?:-\d\d)?")


def documents_in(
    records: Iterable[Record | Skipped | Damage],
    syntax: Syntax,
    source: str,
    limit: int,
    tally: Tally,
) -> Iterator[Document | Problem]:
    """Each page and workbook, and a problem for each one refused and each damaged stretch."""
    # A page waits for the record after it, which in Common Crawl holds its language.
    waiting: Document | Problem | None = None
    for record in records:
        if isinstance(waiting, Document) and isinstance(record, Record):
            waiting.language = _language_in(record, waiting) or waiting.language
        if waiting:
            yield waiting
            waiting = None
        if isinstance(record, Damage):
            tally.damaged = True
            yield Problem(source, record.offset, None, record.reason, record.detail)
        elif isinstance(record, Skipped):
            tally.counts["records"] += record.records
            tally.counts["pages"] += record.pages
        else:
            tally.counts["records"] += 1
            if may_hold_document(record):
                waiting = _found_in(_response(record, syntax), source, limit, tally)
    if waiting:
        yield waiting


def may_hold_document(record: Record) -> bool:
    if record.type != "conversion":
        return record.type in ("response", "resource")
    if _PAGE_FIELD.search(record.header):
        return True
    # The plain text of a WET file may quote markup.
    return b"text/plain" not in record.header and sniff.looks_like_html(record.payload)


def media_type(content_type: str | None) -> str:
    """The type without its parameters; of several, the last, as in a browser."""
    if not content_type or content_type in HTML_TYPES:
        return content_type or ""
    found = [_MEDIA_TYPE.match(part.strip()) for part in content_type.split(",")]
    return next((match[0].lower() for match in reversed(found) if match), "")


class _Response(NamedTuple):
    """A record with its headers parsed. `declared` and `detected` are media types."""

    record: Record
    in_arc: bool
    fields: Mapping[str, str]
    status: int
    headers: Mapping[str, str]
    body_start: int
    url: str | None
    declared: str
    detected: str

    @property
    def page_type(self) -> str | None:
        if self.declared in HTML_TYPES:
            return self.declared
        return self.detected if self.detected in HTML_TYPES else None


def _response(record: Record, syntax: Syntax) -> _Response:
    fields = syntax.fields(record.header)
    status, headers, body_start = _http_head(record, fields)
    return _Response(
        record,
        syntax is ARC,
        fields,
        status,
        headers,
        body_start + _spare_bytes(record, body_start, headers),
        url=fields.get("warc-target-uri", "").strip("<>") or None,
        declared=media_type(headers.get("content-type")),
        detected=media_type(fields.get("warc-identified-payload-type")),
    )


def _found_in(
    response: _Response, source: str, limit: int, tally: Tally
) -> Document | Problem | None:
    record, claim = response.record, _claim(response)
    is_packed = record.payload.startswith(workbook_types.MAGIC, response.body_start)
    if response.status != 200 or (claim is Claim.OTHER and not (response.page_type or is_packed)):
        return None
    body, stored_size = record.payload[response.body_start :], record.length - response.body_start
    try:
        if stored_size > limit:
            raise Refused.too_large(limit)
        with tally.stopwatch("inflate"):
            body, whole = decode_body(body, response.headers, limit)
        if not (kind := sniff.document_type(BytesIO(body), claim)):
            return None
        cause = response.fields.get("warc-truncated")
        is_cut = not whole or was_cut(body, stored_size, cause, response.headers, response.in_arc)
        document = _document(response, unwrapped(body), kind, source, is_cut or record.incomplete)
    except Refused as error:
        is_workbook = claim is Claim.WORKBOOK or (
            is_packed and sniff.document_type(BytesIO(body), claim)
        )
        if not (is_workbook or response.page_type or sniff.looks_like_html(body)):
            return None
        tally.counts["workbooks" if is_workbook else "pages"] += 1
        return Problem(source, record.offset, response.url, error.reason, error.detail)
    tally.counts["workbooks" if document.is_workbook else "pages"] += 1
    return document


def _document(
    response: _Response, body: bytes, kind: str, source: str, truncated: bool
) -> Document:
    record, fields, headers = response.record, response.fields, response.headers
    has_range = record.offset is not None and record.end is not None
    record_id = fields.get("warc-record-id")
    return Document(
        body,
        is_workbook=kind != sniff.HTML,
        source=source,
        record_offset=record.offset if has_range else None,
        record_length=(record.end or 0) - (record.offset or 0) if has_range else None,
        record_id=record_id,
        url=response.url,
        media_type=(response.page_type or kind) if kind == sniff.HTML else kind,
        charset=charset_label(headers.get("content-type")),
        fetched_at=_timestamp(fields.get("warc-date", "")),
        robots=headers.get("x-robots-tag"),
        language=fields.get("warc-identified-content-language"),
        truncated=truncated,
        record_digest=None if record_id else _digest(record),
    )


def _http_head(record: Record, fields: Mapping[str, str]) -> tuple[int, Mapping[str, str], int]:
    """The status, the headers and where the body starts. Without HTTP, the record's own serve."""
    payload, at = record.payload, 0
    while status := _STATUS_LINE.match(payload, at):
        blank = BLANK_LINE.search(payload, status.end(), status.end() + MAX_HEADER_BYTES)
        end = blank.end() if blank else len(payload)
        if not status[1].startswith(b"1"):  # 100 Continue and 103 Early Hints precede the answer
            return int(status[1]), parse_headers(payload[at:end].lstrip()), end
        at = end
    if media_type(fields.get("content-type")) == "application/http":
        return 200, {}, at
    return 200, fields, at


def _spare_bytes(record: Record, body_start: int, headers: Mapping[str, str]) -> int:
    """Crawl 2018-34 has a CRLF before each body, but many a body begins with one of its own."""
    if not record.payload.startswith(b"\r\n", body_start):
        return 0
    is_packed = record.payload.startswith(workbook_types.MAGIC, body_start + 2)
    rest = record.length - body_start - 2
    return 2 if is_packed or rest in (http_length(headers), SILENT_CUT) else 0


def _claim(response: _Response) -> Claim:
    """Servers call PDFs and images HTML, and the crawler's detector misses bare fragments."""
    declared, detected = response.declared, response.detected
    disposition = response.headers.get("content-disposition")
    if detected in HTML_TYPES or (declared == sniff.HTML and not detected and disposition is None):
        return Claim.PAGE
    download = _FILE_NAME.search(disposition or "")
    name = download[1].strip("' ") if download else (response.url or "").partition("?")[0]
    if sniff.is_called_workbook(name, declared, detected):
        return Claim.WORKBOOK
    if declared in HTML_TYPES and (not detected or detected.startswith("text/")):
        return Claim.PAGE
    return Claim.NOTHING if declared in _VAGUE_TYPES else Claim.OTHER


def _language_in(record: Record, document: Document) -> str | None:
    if record.type != "metadata" or not (match := _LANGUAGE_GUESS.search(record.payload)):
        return None
    names = (name.encode() for name in (document.record_id, document.url) if name)
    return match[1].decode() if any(name in record.header for name in names) else None


def _timestamp(text: str) -> datetime | None:
    if _YEAR_OR_MONTH.fullmatch(text):
        text = f"{text}-01-01"[:10]
    try:
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def _digest(record: Record) -> str:
    digest = hashlib.sha256(record.header)
    digest.update(record.payload)
    return digest.hexdigest()
