"""The documents of one input file, whatever its format."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import IO, NamedTuple

from tablejob.archives import sniff
from tablejob.archives.codecs import GZIP, Codec, codec_of
from tablejob.archives.documents import documents_in, media_type
from tablejob.archives.members import Damage, Members, Piece, plain_pieces
from tablejob.archives.records import MAX_HEADER_BYTES, Record, Records
from tablejob.archives.sniff import Format
from tablejob.archives.stream import Stream
from tablejob.archives.syntax import ARC, WARC, Syntax
from tablejob.archives.workbooks import is_workbook_type, workbook_type
from tablejob.core.document import Document, Problem, charset_label
from tablejob.core.tally import Stopwatch, Tally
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
    workbook_type: str | None = None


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
    found = sniff.format_of(head, name)
    if found in (Format.ZIP, Format.UNKNOWN) and not sniff.is_archive_name(name):
        claimed = sniff.is_workbook_name(name) or is_workbook_type(media_type(content_type))
        if kind := workbook_type(BytesIO(head) if codec else file, claimed):
            return Opening(Format.WORKBOOK, codec, start, head, kind)
    return Opening(found, codec, start, head)


def is_ours(file: IO[bytes], name: str) -> bool:
    """Whether a file that was found in a folder is one to read."""
    found = examine(file, name).format
    if found is not Format.ZIP:
        return found is not Format.UNKNOWN
    return zipfile.is_zipfile(file) and any(map(sniff.is_archive_name, _zip(file).namelist()))


def read_file(
    file: IO[bytes],
    origin: Origin,
    settings: Settings,
    tally: Tally,
    part: tuple[int, int | None] = (0, None),
) -> Iterator[Document | Problem]:
    """The documents of a file, or of the byte range `part`, which must be cut between members.

    Raises `InputFailed` if the file is of no use at all.
    """
    opening = examine(file, origin.name, origin.content_type)
    if opening.format is Format.UNKNOWN:
        opening = _behind_damage(file, opening, origin.name)
    if opening.format is Format.ZIP:
        yield from _zipped_archives(file, origin, settings, tally)
    elif opening.format in (Format.HTML, Format.WORKBOOK):
        yield from _loose_document(file, opening, origin, settings, tally)
    elif not opening.head and not opening.codec:
        tally.damaged = True
        yield Problem(origin.source, 0, None, "cut-off", "The file is empty.")
    else:
        syntax, limit = SYNTAXES[opening.format], settings.max_document_bytes
        stream = _stream(file, opening, tally, part)
        records: Iterable[Record | Damage] = Records(stream, syntax, limit + MAX_HEADER_BYTES)
        if part == (0, None):
            records = _unless_wet_or_wat(records)
        yield from documents_in(records, syntax, origin.source, limit, tally)


def _stream(
    file: IO[bytes], opening: Opening, tally: Tally, part: tuple[int, int | None] = (0, None)
) -> Stream:
    pieces: Iterator[Piece | Damage] = plain_pieces(file)
    if opening.codec:
        syntax = SYNTAXES.get(opening.format, WARC)
        members = Members(file, opening.codec, syntax.opens_record, tally.stopwatch)
        pieces = members.pieces(max(opening.start, part[0]), part[1])
    return Stream(pieces, compressed=opening.codec is not None)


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


def _unless_wet_or_wat(records: Iterable[Record | Damage]) -> Iterator[Record | Damage]:
    types: Counter[str] = Counter()
    for record in records:
        if isinstance(record, Record):
            is_wat = record.type == "metadata" and b'"Envelope"' in record.payload[:4096]
            types["WAT" if is_wat else record.type] += 1
        yield record
    if not types["response"] + types["resource"] and types["conversion"] + types["WAT"]:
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
    limit = settings.max_document_bytes
    try:
        body, size = _stream(file, opening, tally).read(limit + 1)
        if size > limit:
            raise Refused.too_large(limit)
    except (Damage, Refused) as error:
        tally.damaged |= isinstance(error, Damage)
        yield Problem(origin.source, None, origin.url, error.reason, error.detail)
        return
    is_xhtml = origin.name.lower().endswith((".xhtml", ".xht"))
    yield Document(
        body,
        is_workbook=is_workbook,
        source=origin.source,
        url=origin.url,
        media_type=opening.workbook_type or ("application/xhtml+xml" if is_xhtml else "text/html"),
        charset=charset_label(origin.content_type),
    )


def _zip(file: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise InputFailed("corrupt", f"The zip file is cut off or damaged: {error}.") from None


def _zipped_archives(
    file: IO[bytes], origin: Origin, settings: Settings, tally: Tally
) -> Iterator[Document | Problem]:
    """The archives inside a WACZ file."""
    package = _zip(file)
    entries = [entry for entry in package.infolist() if sniff.is_archive_name(entry.filename)]
    if not entries:
        raise InputFailed("unknown-format", "The file is a zip file with no WARC file in it.")
    for entry in entries:
        try:
            base = _stored_at(file, entry)
            with package.open(entry) as inner:
                for item in read_file(inner, origin, settings, tally):
                    yield _moved(item, base)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, InputFailed) as error:
            if isinstance(error, InputFailed) and error.reason == "download":
                raise
            tally.damaged = True
            yield Problem(origin.source, None, None, "corrupt", f"{entry.filename}: {error}")


def _stored_at(file: IO[bytes], entry: zipfile.ZipInfo) -> int | None:
    """Where an entry's bytes lie in the zip file, if they lie there unchanged."""
    if entry.header_offset < 0:
        raise zipfile.BadZipFile("bytes are missing before it")
    if entry.compress_type != zipfile.ZIP_STORED:
        return None
    file.seek(entry.header_offset + 26)
    name_and_extra = (int.from_bytes(file.read(2), "little") for _ in range(2))
    return entry.header_offset + 30 + sum(name_and_extra)


def _moved(item: Document | Problem, base: int | None) -> Document | Problem:
    offset = None if base is None or item.record_offset is None else base + item.record_offset
    if isinstance(item, Problem):
        return item._replace(record_offset=offset)
    item.record_offset = offset
    item.record_length = None if offset is None else item.record_length
    return item
