"""Which files of an output are tablejob's. It removes only what it can prove that it wrote."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial

from tablejob.errors import DamagedFile
from tablejob.output.formats import schema_of
from tablejob.output.parquet_reader import ParquetReader
from tablejob.output.schema import FOLDERS
from tablejob.storage.disk import UNFINISHED
from tablejob.storage.several import counting, in_order
from tablejob.storage.store import Entry, Store

METRICS_FILE = "metrics.json"
# Spark and DuckDB fail on a folder with no file in it.
EMPTY_FILE = "empty.parquet"
WORK_FOLDER = "_work"
PLANS, PARTS, PENDING = (f"{WORK_FOLDER}/{name}" for name in ("plans", "parts", "pending"))
CLAIMS, LOCKS = (f"{WORK_FOLDER}/{name}" for name in ("claims", "locks"))
CAPTURE_PLANS = f"{WORK_FOLDER}/captures"
MARK_INDEX = f"{WORK_FOLDER}/tablejob-marks.parquet"

UNIT_NAME = re.compile("[0-9a-f]{24}")
_FOLDER = f"(?:{'|'.join(FOLDERS)})"
_OWN_NAME = re.compile(
    rf"""{_FOLDER}/(?:{UNIT_NAME.pattern}|part-\d{{5,}}|empty)\.parquet
    | {PLANS}/{UNIT_NAME.pattern}\.json\.gz
    | {CAPTURE_PLANS}/{UNIT_NAME.pattern}\.(?:parquet|captures)
    | {PARTS}/{UNIT_NAME.pattern}\.parquet
    | {PENDING}/{UNIT_NAME.pattern}\.{_FOLDER}\.parquet
    | (?:{CLAIMS}|{LOCKS})/[0-9a-f]{{32}}\.(?:claim|beat)
    | {UNFINISHED}/\.[\w.-]+\.[0-9a-f]{{32}}\.tmp
    | {re.escape(MARK_INDEX)} | {re.escape(METRICS_FILE)}""",
    re.VERBOSE,
)


def is_own_name(name: str) -> bool:
    return _OWN_NAME.fullmatch(name) is not None


def is_own_address(store: Store, address: str) -> bool:
    root = f"{store.address}/"
    return address.startswith(root) and is_own_name(address.removeprefix(root))


def is_within_own_folders(store: Store, address: str) -> bool:
    names = (*(f"{folder}/" for folder in (*FOLDERS, WORK_FOLDER)), METRICS_FILE)
    return f"{address}/".startswith(tuple(f"{store.address}/{name}" for name in names))


def stem_of(name: str) -> str:
    """Of a unit's files, also the unfinished ones, this is the unit's name."""
    return name.rpartition("/")[2].lstrip(".").partition(".")[0]


def own_files(
    store: Store, folders: Iterable[str] = FOLDERS, quiet: bool = True
) -> dict[str, Entry]:
    """The files with names of ours in these folders and in _work/."""

    def listed(folder: str) -> list[Entry]:
        entries = store.files(folder, deep=folder == WORK_FOLDER)
        shown = counting(entries, f"Listing {folder}/", quiet)
        return [entry for entry in shown if is_own_name(entry.name)]

    # _work/ comes last, so that every unit's file that is seen has its plan seen too.
    listings = [*in_order(listed, folders, store.concurrency), listed(WORK_FOLDER)]
    return {entry.name: entry for listing in listings for entry in listing}


def remove_output(
    store: Store, planned: Collection[str], quiet: bool = True, spared: Collection[str] = ()
) -> None:
    """Marks go before what they vouch for, and plans last, as they say which files are ours."""
    files = [entry for name, entry in own_files(store, quiet=quiet).items() if name not in spared]
    remove = partial(_remove_if_proven, store, planned)
    marks, plans = (PENDING, PARTS, "inputs/"), (MARK_INDEX, CAPTURE_PLANS, PLANS)
    for folders in (marks, ("tables/", "errors/"), plans):
        doomed = [entry for entry in files if entry.name.startswith(folders)]
        list(counting(in_order(remove, doomed, store.concurrency), "Removing", quiet, len(doomed)))
    for entry in files:
        # The others are claims that a rival is writing just now.
        if entry.name.startswith(UNFINISHED) and len(stem_of(entry.name)) != 32:
            store.remove(entry.name)


def _remove_if_proven(store: Store, planned: Collection[str], entry: Entry) -> None:
    folder = entry.name.partition("/")[0]
    if folder == WORK_FOLDER or stem_of(entry.name) in planned or _has_our_columns(store, entry):
        store.remove(entry.name)


def _has_our_columns(store: Store, entry: Entry) -> bool:
    expected = schema_of(entry.name.partition("/")[0], format_version=1).names
    with store.ranges(entry.name, entry.size) as ranges, suppress(DamagedFile):
        return set(expected) <= set(ParquetReader(ranges, entry.name).columns)
    return False
