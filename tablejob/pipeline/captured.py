"""From the captures of an input to their documents, just as reading the whole file gives them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from tablejob.archives.codecs import GZIP, ZSTD, Codec, codec_of
from tablejob.archives.documents import documents_in
from tablejob.archives.lone_records import check_url, lone_record
from tablejob.archives.members import Damage
from tablejob.archives.records import MAX_HEADER_BYTES
from tablejob.archives.segments import joined
from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.errors import Refused
from tablejob.settings import Settings
from tablejob.storage.captures import Capture, fetched
from tablejob.storage.opening import Input, open_ranges
from tablejob.storage.ranges import RangedFile

_ZSTD_HEAD_BYTES = 33 << 20  # holds the largest dictionary; only what is needed is read


def captured(
    item: Input, captures: Sequence[Capture], settings: Settings, tally: Tally
) -> Iterator[Document | Problem]:
    limit = settings.max_document_bytes
    fitting = []
    for capture in captures:
        if capture.length <= limit + MAX_HEADER_BYTES:
            fitting.append(capture)
        else:
            yield Problem(item.source, capture.offset, capture.url, *Refused.too_large(limit).args)
    zstd = cache(partial(_zstd_of, item, settings))
    with open_ranges(item.address, settings) as file:
        try:
            for capture, data in fetched(file, fitting):
                tally.counts["bytes"] += len(data)
                yield from _documents(item.source, capture, data, zstd, limit, tally)
        finally:
            tally.counts["retries"] += file.backoff.retries if isinstance(file, RangedFile) else 0


def among_captures(
    source: str, found: Iterable[Document | Problem], captures: Sequence[Capture], tally: Tally
) -> Iterator[Document | Problem]:
    """For a file that has to be read whole, since some of its captures have no place."""
    missing = {_key(each.offset, each.length, each.url): each for each in captures}
    wanted = set(missing)
    for each in found:
        if isinstance(each, Document):
            if (key := _key(each.record_offset, each.record_length, each.url)) not in wanted:
                tally.counts["skipped_pages"] += 1
                continue
            missing.pop(key, None)
        yield each
    for capture in missing.values():
        yield _bad_range(source, capture, "The file holds no such page.", tally)


def _key(offset: int | None, length: int | None, url: str | None) -> object:
    return (offset, length) if length else url


def _documents(
    source: str,
    capture: Capture,
    data: bytes,
    zstd: Callable[[], Codec | None],
    limit: int,
    tally: Tally,
) -> Iterator[Document | Problem]:
    codec = GZIP if data.startswith(GZIP.magic) else zstd() if data.startswith(ZSTD.magic) else None
    max_payload = limit + MAX_HEADER_BYTES
    try:
        if len(data) < capture.length:
            raise Damage("bad-range", "the file ends before they do")
        record, syntax = lone_record(data, capture.offset, codec, max_payload, tally.stopwatch)
        if capture.url:
            check_url(record, syntax, capture.url)
    except Damage as damage:
        place = f"The {capture.length:,} bytes at {capture.offset:,}"
        yield _bad_range(source, capture, f"{place} are not this capture: {damage}.", tally)
        return
    for found in documents_in(joined([record], max_payload), syntax, source, limit, tally):
        if isinstance(found, Document):  # the metadata record is outside the range
            found.language = capture.language or found.language
        yield found


def _bad_range(source: str, capture: Capture, detail: str, tally: Tally) -> Problem:
    tally.damaged = True
    return Problem(source, capture.offset, capture.url, "bad-range", detail)


def _zstd_of(item: Input, settings: Settings) -> Codec | None:
    """The dictionary, if there is one, stands at the file's start."""
    with open_ranges(item.address, settings) as file:
        if isinstance(file, RangedFile):
            file.confine(0, _ZSTD_HEAD_BYTES)
        return codec_of(file)[0]
