"""Join a record that its writer split to the `continuation` records that hold the rest."""

import re
from collections.abc import Iterable, Iterator

from tablejob.archives.members import Damage, Record, Skipped
from tablejob.archives.syntax import parse_headers

_SEGMENT_FIELD = re.compile(rb"\nwarc-segment-number", re.IGNORECASE)
_JOINED_TYPES = ("response", "resource", "conversion", "continuation")
_MOST_UNFINISHED = 4


def joined(
    records: Iterable[Record | Skipped | Damage], max_payload: int
) -> Iterator[Record | Skipped | Damage]:
    """A record whose rest is lost, or lies in another file, comes out as `incomplete`."""
    unfinished: dict[str, tuple[Record, int]] = {}  # by id, with the number of segments so far
    for record in records:
        if not isinstance(record, Record) or not _is_segment(record):
            yield record
            continue
        fields = parse_headers(record.header)
        if record.type == "continuation":
            yield Skipped(records=1, responses=0, pages=0)
            key = fields.get("warc-segment-origin-id", "")
            start, count = unfinished.get(key, (None, 0))
            if not start or fields.get("warc-segment-number") != str(count + 1):
                continue
            record = _lengthened(start, record, max_payload)
        else:
            key, count = fields.get("warc-record-id", ""), 0
            if key in unfinished:
                yield _given_up(unfinished, key)
        unfinished[key] = record, count + 1
        if "warc-segment-total-length" in fields:
            yield unfinished.pop(key)[0]
        elif len(unfinished) > _MOST_UNFINISHED:
            yield _given_up(unfinished, next(iter(unfinished)))
    for key in list(unfinished):
        yield _given_up(unfinished, key)


def _is_segment(record: Record) -> bool:
    return record.type in _JOINED_TYPES and _SEGMENT_FIELD.search(record.header) is not None


def _lengthened(start: Record, rest: Record, max_payload: int) -> Record:
    return start._replace(
        payload=start.payload + rest.payload[: max(max_payload - len(start.payload), 0)],
        length=start.length + rest.length,
        end=rest.end,
        incomplete=start.incomplete or rest.incomplete,
    )


def _given_up(unfinished: dict[str, tuple[Record, int]], key: str) -> Record:
    return unfinished.pop(key)[0]._replace(incomplete=True)
