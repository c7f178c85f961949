"""Find the places at which a gzipped archive can be cut into parts that are read on their own."""

from typing import IO

from tablejob.archives.codecs import GZIP
from tablejob.archives.members import Members, Record
from tablejob.archives.records import Records
from tablejob.archives.stream import Stream
from tablejob.archives.syntax import Syntax
from tablejob.archives.unpack import SYNTAXES, examine
from tablejob.core.stopwatch import Stopwatch
from tablejob.errors import InputFailed

# A record may hold another gzipped archive, whose members then show through as they are. But
# deflate stores at most 65,535 bytes in a row unchanged, so a longer run of members is real.
_PROOF_BYTES = 1 << 16
_SEARCH_BYTES = 8 << 20
# Not metadata, which must stay with the page before it.
_FIRST_TYPES = ("request", "response", "resource")


def cuts_near(file: IO[bytes], offsets: list[int]) -> list[int]:
    """For each offset, the first place at or after it to cut at, if there is one nearby."""
    try:
        opening = examine(file, "")
    except InputFailed:
        return []
    if opening.codec is not GZIP or opening.format not in SYNTAXES:
        return []
    cuts: list[int] = []
    for offset in sorted(offsets):
        if not cuts or offset > cuts[-1]:
            cuts += filter(None, [_first_cut(file, SYNTAXES[opening.format], offset)])
    return cuts


def _first_cut(file: IO[bytes], syntax: Syntax, offset: int) -> int | None:
    members = Members(file, GZIP, syntax.opens_record, Stopwatch())
    end = offset + _SEARCH_BYTES
    while (found := members.find(offset, end)) is not None:
        if _starts_sound_run(members, syntax, found):
            return found
        offset = found + 1
    return None


def _starts_sound_run(members: Members, syntax: Syntax, offset: int) -> bool:
    records = Records(Stream(members.pieces(offset), compressed=True), syntax, max_payload=0)
    for number, record in enumerate(records):
        if not isinstance(record, Record) or record.end is None:
            return False
        if number == 0 and record.type not in _FIRST_TYPES:
            return False
        if record.end - offset > _PROOF_BYTES:
            break
    return True
