"""The folder of an export. Only what an export wrote is ever replaced."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tablejob.corpus.export.request import NEWEST_FORMAT_VERSION, ExportRequest, is_sharded
from tablejob.corpus.export.splits import SPLIT_NAME
from tablejob.errors import UsageError
from tablejob.settings import MIB
from tablejob.storage.disk import UNFINISHED, DiskStore
from tablejob.storage.several import in_order
from tablejob.storage.store import Store

MANIFEST, CARD, INDEX, LINES = "export.json", "README.md", "index.csv", "tables.jsonl"
CSV_FOLDER, DATA, PIECES = "csv", "data", "_work/pieces"
CARD_MARK = "<!-- Written by tablejob export, which replaces this file on --overwrite. -->"

_OWN_NAME = re.compile(
    rf"""{CSV_FOLDER}/(?:{SPLIT_NAME}/)?\d{{4,}}/\d{{7,}}\.csv
    | {DATA}/{SPLIT_NAME}-\d{{5,}}-of-\d{{5,}}\.(?:parquet|jsonl)
    | {PIECES}/{SPLIT_NAME}-\d{{5,}}-of-\d{{5,}}\.(?:csv|jsonl)""",
    re.VERBOSE,
)
_COPIED_AT_ONCE = 16 * MIB


def check_free(store: Store, request: ExportRequest, overwrite: bool) -> None:
    if earlier := _manifest(store):
        if earlier.get("format_version") not in range(1, NEWEST_FORMAT_VERSION + 1):
            raise UsageError(f"{store.address} holds an export of a newer tablejob; upgrade.")
        if not overwrite:
            raise UsageError(
                f"{store.address} holds an export already; give --overwrite to replace it."
            )
    elif taken := next(_taken(store), None):
        raise UsageError(f"{store.address} is no export, but holds {taken}; choose another folder.")
    if request.is_sharded and not _has_shards(earlier) and any(store.files(DATA, deep=True)):
        raise UsageError(f"{store.address} holds files in {DATA}/ that no export wrote.")
    if request.has_card and store.stat(CARD) and not _has_our_card(store):
        raise UsageError(f"{store.address} holds a {CARD} that no export wrote; move it away.")


def begin(store: Store, manifest: Mapping[str, Any]) -> None:
    """From here until the last manifest, the folder says that it is not finished."""
    if earlier := _manifest(store):
        write_manifest(store, {**earlier, "finished": False})
        folders = (CSV_FOLDER, PIECES, *[DATA] * _has_shards(earlier))
        listed = (file.name for folder in folders for file in store.files(folder, deep=True))
        doomed = [*filter(_OWN_NAME.fullmatch, listed), *filter(store.stat, (INDEX, LINES))]
        list(in_order(store.remove, doomed + [CARD] * _has_our_card(store), store.concurrency))
        remove_emptied(store, doomed)
    write_manifest(store, {**manifest, "finished": False})


def write_manifest(store: Store, manifest: Mapping[str, Any]) -> None:
    store.write(MANIFEST, json.dumps(manifest, indent=2).encode() + b"\n")


def write_small(store: Store, file: tuple[str, bytes]) -> None:
    """On a disk, making each of a million files durable would take longer than all else."""
    name, content = file
    if not isinstance(store, DiskStore):
        return store.write(name, content)
    path = Path(store.address, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return None


def join(store: Store, pieces: Sequence[str], name: str) -> None:
    with store.writing(name) as whole:
        for piece in pieces:
            with store.ranges(piece) as ranges:
                for start in range(0, ranges.size, _COPIED_AT_ONCE):
                    whole.write(ranges.read(start, min(start + _COPIED_AT_ONCE, ranges.size)))
            store.discard(piece)


def remove_emptied(store: Store, gone: Sequence[str] = ()) -> None:
    """On a disk, the folders of these files and those for work, unless they hold others."""
    names = {*gone, f"{UNFINISHED}/file", f"{PIECES}/file"} if isinstance(store, DiskStore) else ()
    for folder in sorted({up for name in names for up in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):
            Path(store.address, folder).rmdir()


def _taken(store: Store) -> Iterator[str]:
    yield from filter(store.stat, (MANIFEST, INDEX, LINES))
    if any(store.files(CSV_FOLDER, deep=True)) or store.stat(CSV_FOLDER):
        yield CSV_FOLDER


def _has_shards(manifest: Mapping[str, Any] | None) -> bool:
    return manifest is not None and is_sharded(manifest.get("format"), "split" in manifest)


def _manifest(store: Store) -> dict[str, Any] | None:
    with suppress(ValueError):
        manifest = json.loads(store.read(MANIFEST) or b"null")
        if isinstance(manifest, dict) and manifest.get("job") == "export":
            return manifest
    return None


def _has_our_card(store: Store) -> bool:
    return CARD_MARK.encode() in (store.read(CARD) or b"")
