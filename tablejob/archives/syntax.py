"""How the headers of WARC and ARC records are written."""

import re
from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple

from warcio.statusandheaders import StatusAndHeadersParser

BLANK_LINE = re.compile(rb"\n\r?\n")

_WARC_LINE = rb"WARC/\d\.\d+[ \t]*\r?\n"
# URL, IP address, date, type and length; version 2 has five more fields before the length.
_ARC_LINE = rb"([A-Za-z][\w+.-]*:[^\n]{0,3000}?) [\w.:-]+ (\d{12,16}) ([^\n]{0,500}) (\d+)\r?\n"
_ARC_FIELDS = re.compile(_ARC_LINE)
_WARC_LENGTH = re.compile(rb"\ncontent-length[ \t]*:[ \t]*(\d{1,18})\s*?\n", re.IGNORECASE)
_WARC_TYPE = re.compile(rb"\nwarc-type[ \t]*:[ \t]*(\w+)", re.IGNORECASE)
_PARSER = StatusAndHeadersParser([], verify=False)


class Syntax(NamedTuple):
    name: str
    first_line: re.Pattern[bytes]
    # Ends where the next record begins.
    next_record: re.Pattern[bytes]
    header_end: re.Pattern[bytes]
    trailer: bytes
    # The type and payload length: all that most records are ever asked for.
    frame: Callable[[bytes], tuple[str, int] | None]
    # All fields, by their WARC names in lower case.
    fields: Callable[[bytes], dict[str, str]]

    def opens_record(self, data: bytes) -> bool:
        return self.first_line.match(data) is not None


def parse_headers(block: bytes) -> dict[str, str]:
    """The fields of a WARC or HTTP header by lower-case name; repeated ones joined by commas."""
    pairs: list[tuple[str, str]] = _PARSER.parse(BytesIO(block)).headers
    fields = {name.lower(): value for name, value in pairs}
    if len(fields) < len(pairs):
        repeated: dict[str, list[str]] = {name: [] for name in fields}
        for name, value in pairs:
            repeated[name.lower()].append(value)
        return {name: ", ".join(values) for name, values in repeated.items()}
    return fields


def _warc_frame(header: bytes) -> tuple[str, int] | None:
    kind, length = _WARC_TYPE.search(header), _WARC_LENGTH.search(header)
    return (kind[1].decode().lower(), int(length[1])) if kind and length else None


def _arc_frame(header: bytes) -> tuple[str, int] | None:
    match = _ARC_FIELDS.match(header)
    if not match or len(match[4]) > 18:
        return None
    return "warcinfo" if header.startswith(b"filedesc:") else "response", int(match[4])


def _arc_fields(header: bytes) -> dict[str, str]:
    match = _ARC_FIELDS.match(header)
    url, date, content_type = match.group(1, 2, 3) if match else (b"", b"", b"")
    return {
        "warc-target-uri": _PARSER.decode_header(url),
        "warc-date": f"{date[:8].decode()}T{date[8:14].decode()}",
        "content-type": content_type.decode("latin-1"),
    }


WARC = Syntax(
    name="WARC",
    first_line=re.compile(_WARC_LINE),
    next_record=re.compile(rb"(?=%s[A-Za-z-]+:)" % _WARC_LINE),
    header_end=BLANK_LINE,
    trailer=b"\r\n\r\n",
    frame=_warc_frame,
    fields=parse_headers,
)
ARC = Syntax(
    name="ARC",
    first_line=_ARC_FIELDS,
    next_record=re.compile(rb"\n(?=%s)" % _ARC_LINE),
    header_end=re.compile(rb"\n"),
    trailer=b"\n",
    frame=_arc_frame,
    fields=_arc_fields,
)
