"""Write a corpus as CSV files with an index, or as JSON Lines."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import Any

from tablejob.core.version import VERSION
from tablejob.corpus.filters import Filters
from tablejob.corpus.safe_csv import csv_line
from tablejob.corpus.selection import selected_rows
from tablejob.corpus.stored import Corpus
from tablejob.errors import TablejobError, UsageError
from tablejob.output.folder import failures_as

FORMATS = ("csv", "jsonl")

_FORMAT_VERSION = 1
_MANIFEST, _INDEX, _CSV_FOLDER, _LINES = "export.json", "index.csv", "csv", "tables.jsonl"
_FILES_A_FOLDER = 1000
_CSV_NAME = re.compile(r"\d{4,}/\d{7,}\.csv")
_INDEXED = (
    *("table_id", "title", "kind", "language", "n_rows", "n_cols", "genuine", "score", "copies"),
    *("url", "host", "fetched_at", "robots", "source", "table_index", "sheet", "cell_range"),
)
# JSON lets these stand, but some readers end a line at them.
_LINE_ENDS = {char: f"\\u{ord(char):04x}" for char in "\x85\u2028\u2029"}


def export(
    corpus: Corpus,
    folder: Path,
    form: str,
    filters: Filters,
    *,
    overwrite: bool = False,
    bom: bool = False,
) -> int:
    """Returns how many tables were written. export.json says `finished` only when all are."""
    if form == "csv":
        rows = selected_rows(corpus, filters, (*_INDEXED, "cells", "row_roles"))
    else:
        rows = selected_rows(corpus, filters)
    manifest = {
        "format_version": _FORMAT_VERSION,
        "product_version": VERSION,
        "job": "export",
        "format": form,
        "corpus": corpus.store.address,
        "filters": filters.described(),
    }
    with failures_as(UsageError, f"Cannot write to {folder}"):
        _check_free(folder, overwrite)
        folder.mkdir(parents=True, exist_ok=True)
        _write_manifest(folder, {**manifest, "finished": False})
        _remove_earlier(folder)
    with failures_as(TablejobError, f"Cannot write to {folder}"):
        count = _write_csv(rows, folder, bom) if form == "csv" else _write_lines(rows, folder)
        _write_manifest(folder, {**manifest, "finished": True, "tables": count})
    return count


def _write_csv(rows: Iterable[dict[str, Any]], folder: Path, bom: bool) -> int:
    encoding, count = "utf-8-sig" if bom else "utf-8", 0
    with (folder / _INDEX).open("w", encoding=encoding, newline="") as index:
        index.write(csv_line(("file", *_INDEXED, "header_rows")))
        for row in rows:
            name = f"{_CSV_FOLDER}/{count // _FILES_A_FOLDER:04}/{count:07}.csv"
            if count % _FILES_A_FOLDER == 0:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("w", encoding=encoding, newline="") as file:
                file.writelines(map(csv_line, row["cells"]))
            entry = (name, *(row[column] for column in _INDEXED), _header_rows(row["row_roles"]))
            index.write(csv_line(map(_as_text, entry)))
            count += 1
    return count


def _header_rows(roles: list[str] | None) -> str:
    """The numbers of the header rows above the first data, such as `1 2` under a title row."""
    above = takewhile(lambda role: role != "D", roles or ())
    return " ".join(str(number) for number, role in enumerate(above) if role == "H")


def _write_lines(rows: Iterable[dict[str, Any]], folder: Path) -> int:
    count = 0
    with (folder / _LINES).open("w", encoding="utf-8", newline="") as file:
        for row in rows:
            line = json.dumps(row, ensure_ascii=False, separators=(",", ":"), default=_as_text)
            for char, escaped in _LINE_ENDS.items():
                line = line.replace(char, escaped)
            file.write(line + "\n")
            count += 1
    return count


def _as_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _check_free(folder: Path, overwrite: bool) -> None:
    """Only what an export wrote is ever replaced."""
    taken = [name for name in (_MANIFEST, _INDEX, _CSV_FOLDER, _LINES) if (folder / name).exists()]
    if taken and not _is_export(folder):
        raise UsageError(f"{folder} is no export, but holds {taken[0]}; choose another folder.")
    if taken and not overwrite:
        raise UsageError(f"{folder} holds an export already; give --overwrite to replace it.")


def _is_export(folder: Path) -> bool:
    with suppress(FileNotFoundError, ValueError):
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        return isinstance(manifest, dict) and manifest.get("job") == "export"
    return False


def _remove_earlier(folder: Path) -> None:
    for name in (_INDEX, _LINES):
        (folder / name).unlink(missing_ok=True)
    tables = folder / _CSV_FOLDER
    for file in tables.glob("*/*.csv"):
        if _CSV_NAME.fullmatch(file.relative_to(tables).as_posix()):
            file.unlink()
    for emptied in (*tables.glob("[0-9][0-9][0-9][0-9]*/"), tables):
        with suppress(OSError):  # it holds files of the user's
            emptied.rmdir()


def _write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    (folder / _MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
