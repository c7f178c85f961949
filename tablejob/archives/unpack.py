"""The documents of one input file, whatever its format."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO
from typing import IO, NamedTuple

from tablejob.archives import sniff, wacz
from tablejob.archives.codecs import GZIP, Codec, codec_of
from tablejob.archives.documents import documents_in, may_hold_document, media_type
from tablejob.archives.members import Damage, Members, Record, Skipped, plain_pieces
from tablejob.archives.mhtml import unwrapped
from tablejob.archives.records import MAX_HEADER_BYTES, Records
from tablejob.archives.segments import joined
from tablejob.archives.sniff import Format
from tablejob.archives.stream import Stream
from tablejob.archives.syntax import ARC, WARC, Syntax
from tablejob.core.document import Document, Problem, charset_label
from tablejob.core.stopwatch import Stopwatch
from tablejob.core.tally import Tally
from tablejob.errors import InputFailed, Refused
from tablejob.settings import Settings

SYNTAXES = {Format.WARC: WARC, Format.ARC: ARC}
_COMPRESSED_HEAD_BYTES = 1 << 18
# A member may be damaged so near its start that ISA-L gives up before the first line is out.
_SHORT_HEAD_BYTES = 16


class Opening(NamedTuple):
    """What the first bytes of a file say."""

    format: Format
    codec: Codec | None
    start: int
    head: bytes
    media_type: str | None = None


class Origin(NamedTuple):
    """Where a file came from; `url` and `content_type` are known for a download."""

    source: str
    url: str | None = None
    content_type: str | None = None

    @property
    def name(self) -> str:
        return self.source.partition("?")[0] if self.url else self.source


def examine(file: IO[bytes], name: str, content_type: str | None = None) -> Opening:
    codec, start = codec_of(file)
    file.seek(start)
    head = file.read(_COMPRESSED_HEAD_BYTES if codec else sniff.HEAD_BYTES)
    if codec:
        head = codec.opening(head, sniff.HEAD_BYTES) or codec.opening(head, _SHORT_HEAD_BYTES)
    found, kind = sniff.format_of(BytesIO(head) if codec else file, name, media_type(content_type))
    return Opening(found, codec, start, head, kind)


def is_ours(file: IO[bytes], name: str) -> bool:
    """Whether a file that was found in a folder is one to read."""
    found = examine(file, name).format
    if found is not Format.ZIP:
        return found is not Format.UNKNOWN
    return wacz.holds_archives(file)


def read_file(
    file: IO[bytes],
    origin: Origin,
    settings: Settings,
    tally: Tally,
    part: tuple[int, int | None] = (0, None),
    tables_only: bool = False,
) -> Iterator[Document | Problem]:
    """The documents of a file, or of the byte range `part`, which must be cut between members.

    With `tables_only`, an archive's pages that have no `table` tag are counted and left out.
    Raises `InputFailed` if the file is of no use at all.
    """
    opening = examine(file, origin.name, origin.content_type)
    if opening.format is Format.UNKNOWN:
        opening = _behind_damage(file, opening, origin.name)
    if opening.format is Format.ZIP:
        read = partial(
            read_file, origin=origin, settings=settings, tally=tally, tables_only=tables_only
        )
        yield from wacz.read_archives(file, read, origin.source, tally)
    elif opening.format in (Format.HTML, Format.WORKBOOK):
        yield from _loose_document(file, opening, origin, settings, tally)
    elif not opening.head and not opening.codec:
        tally.damaged = True
        yield Problem(origin.source, 0, None, "cut-off", "The file is empty.")
    else:
        syntax, limit = SYNTAXES[opening.format], settings.max_document_bytes
        records = _records(file, opening, limit, tally, part, tables_only)
        records = joined(records, limit + MAX_HEADER_BYTES)
        if part == (0, None):
            records = _unless_wet_or_wat(records)
        for item in documents_in(records, syntax, origin.source, limit, tally):
            if not (tables_only and _cannot_give_table(item)):
                yield item


def content_of(file: IO[bytes], limit: int, tally: Tally) -> bytes:
    """All of a file that is one document, inflated. Raises `Damage` and `Refused`."""
    codec, start = codec_of(file)
    stream = Stream(plain_pieces(file), compressed=False)
    if codec:
        members = Members(file, codec, WARC.opens_record, tally.stopwatch)
        stream = Stream(members.pieces(start), compressed=True)
    body, size = stream.read(limit + 1)
    if size > limit:
        raise Refused.too_large(limit)
    return body


def _records(
    file: IO[bytes],
    opening: Opening,
    limit: int,
    tally: Tally,
    part: tuple[int, int | None],
    tables_only: bool,
) -> Iterable[Record | Skipped | Damage]:
    syntax, max_payload = SYNTAXES[opening.format], limit + MAX_HEADER_BYTES
    if not opening.codec:
        return Records(Stream(plain_pieces(file), compressed=False), syntax, max_payload)
    members = Members(file, opening.codec, syntax.opens_record, tally.stopwatch)
    stream = Stream(members.pieces(max(opening.start, part[0]), part[1]), compressed=True)
    if syntax is not WARC:
        return Records(stream, syntax, max_payload)
    usual = partial(members.usual_records, max_payload, limit if tables_only else -1)
    return Records(stream, syntax, max_payload, usual)


def _cannot_give_table(item: Document | Problem) -> bool:
    return isinstance(item, Document) and not item.is_workbook and not sniff.has_table(item.body)


def _behind_damage(file: IO[bytes], opening: Opening, name: str) -> Opening:
    """Take a file for an archive if it is one that is cut off or damaged at its very start."""
    head, codec = opening.head, opening.codec or GZIP
    if b"WARC/1.0\r\n".startswith(head[:10]) or b"filedesc:".startswith(head[:9]):
        return opening._replace(format=_likely_archive(file, opening, codec) or Format.WARC)
    if not opening.codec and len(head) < 4 and codec.magic.startswith(head):
        return opening._replace(format=Format.WARC, codec=codec)
    if opening.codec or sniff.is_archive_name(name):
        if found := _likely_archive(file, opening, codec):
            return opening._replace(format=found, codec=codec)
        for found, syntax in SYNTAXES.items():
            if syntax.next_record.search(head):
                return opening._replace(format=found)
    raise InputFailed(
        "unknown-format",
        f"The file is no WARC, ARC, WACZ, HTML or spreadsheet file; it begins with {head[:80]!r}.",
    )


def _likely_archive(file: IO[bytes], opening: Opening, codec: Codec) -> Format | None:
    def has_member(syntax: Syntax) -> bool:
        members = Members(file, codec, syntax.opens_record, Stopwatch())
        return members.find(opening.start, end=opening.start + (8 << 20)) is not None

    return next((found for found, syntax in SYNTAXES.items() if has_member(syntax)), None)


def _unless_wet_or_wat(
    records: Iterable[Record | Skipped | Damage],
) -> Iterator[Record | Skipped | Damage]:
    types: Counter[str] = Counter()
    for record in records:
        if isinstance(record, Record):
            is_wat = record.type == "metadata" and b'"Envelope"' in record.payload[:4096]
            types["WAT" if is_wat else "body" if may_hold_document(record) else record.type] += 1
        elif isinstance(record, Skipped):
            types["body"] += record.responses
        yield record
    if not types["body"] and types["conversion"] + types["WAT"]:
        raise InputFailed(
            "no-html",
            f"This is a {'WAT' if types['WAT'] else 'WET'} file, and WET and WAT files hold no "
            "HTML; use the WARC file of the same name (warc/*.warc.gz, listed in warc.paths.gz).",
        )


def _loose_document(
    file: IO[bytes], opening: Opening, origin: Origin, settings: Settings, tally: Tally
) -> Iterator[Document | Problem]:
    is_workbook = opening.format is Format.WORKBOOK
    tally.counts.update(["records", "workbooks" if is_workbook else "pages"])
    try:
        body = unwrapped(content_of(file, settings.max_document_bytes, tally))
    except (Damage, Refused) as error:
        tally.damaged |= isinstance(error, Damage)
        yield Problem(origin.source, None, origin.url, error.reason, error.detail)
        return
    yield Document(
        body,
        is_workbook=is_workbook,
        source=origin.source,
        url=origin.url,
        media_type=opening.media_type,
        charset=charset_label(origin.content_type),
    )
