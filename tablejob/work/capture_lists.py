"""Lists of captures that users bring: Parquet, CSV, CDX lines, or a corpus of their own."""

import csv
import json
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import PurePosixPath
from typing import Any

import pyarrow as pa

from tablejob.errors import UsageError
from tablejob.output import folder
from tablejob.output.metrics import read_metrics
from tablejob.output.parquet_reader import ParquetReader
from tablejob.settings import Settings
from tablejob.storage.addresses import is_http, normalised, without_secrets
from tablejob.storage.chosen_hosts import chosen_hosts
from tablejob.storage.inputs import Finder
from tablejob.storage.opening import Input, ranges_at, store_at
from tablejob.storage.text_files import reading_text
from tablejob.work.capture_rows import Naming, capture_rows, naming_of, note

_BATCH_ROWS = 20_000
_Batches = Generator[tuple[pa.RecordBatch, Naming], None, None]


def list_files(settings: Settings) -> list[Input]:
    """The files that `captures` names, as inputs would be; of an output, those of its tables."""
    whole = settings.replace(sample_inputs=None, limit_inputs=None, shard=None)
    names = [_tables_if_corpus(normalised(name), settings) for name in settings.captures]
    return Finder(whole, _is_data, ignored=lambda source: False).find(names)


def check_start(address: str, settings: Settings) -> None:
    """So that a missing column is told before Spark is asked."""
    with closing(_batches(address, settings)) as batches:
        for rows, naming in islice(batches, 1):
            capture_rows(rows, naming, without_secrets(address))


def list_rows(address: str, settings: Settings) -> Iterator[pa.RecordBatch]:
    hosts, skipped = chosen_hosts(settings), 0
    for rows, naming in _batches(address, settings):
        captures = capture_rows(rows, naming, without_secrets(address), hosts)
        skipped += rows.num_rows - captures.num_rows
        yield captures
    yield note(skipped)


def _tables_if_corpus(name: str, settings: Settings) -> str:
    if is_http(name) or PurePosixPath(name).suffix in (".parquet", ".csv", ".gz"):
        return name
    with folder.failures_as(UsageError, f"Cannot read {name}"):
        return f"{name.rstrip('/')}/tables" if read_metrics(store_at(name, settings)) else name


def _is_data(file: Input) -> bool:
    """Spark, Athena and exports leave other files beside their results."""
    name = PurePosixPath(file.source).name
    return not name.startswith(("_", ".")) and not name.endswith((".metadata", ".md"))


def _batches(address: str, settings: Settings) -> _Batches:
    where = without_secrets(address)
    with ranges_at(address, settings) as ranges:
        if ranges.read(0, 4) == b"PAR1":
            reader = ParquetReader(ranges, where)
            naming = naming_of(reader.columns, where)
            for group in range(reader.metadata.num_row_groups):
                yield from ((rows, naming) for rows in reader.batches(group, naming))
            return
    with reading_text(address, "list of captures", settings) as text:
        yield from _text_batches((line for line in text if line.strip()), where)


def _text_batches(lines: Iterator[str], where: str) -> _Batches:
    if (first := next(lines, None)) is None:
        return
    if "{" in first:
        rows = (_cdx_row(line, where) for line in chain([first], lines))
        naming = naming_of(_cdx_row(first, where), where)
    else:
        header = next(lines, "") if first.lower().startswith("sep=") else first
        dialect: dict[str, Any] = {"delimiter": max(",;\t|", key=header.count)}
        names = next(csv.reader([header], skipinitialspace=True, **dialect), [])
        naming, rows = naming_of(names, where), _csv_rows(lines, names, dialect, where)
    while some := list(islice(rows, _BATCH_ROWS)):
        columns = {name: [_text(row.get(name)) for row in some] for name in naming if name}
        yield pa.RecordBatch.from_pydict(columns), naming


def _csv_rows(
    lines: Iterator[str], names: list[str], dialect: dict[str, Any], where: str
) -> Generator[dict[str, Any], None, None]:
    try:
        for fields in csv.reader(lines, skipinitialspace=True, **dialect):
            if len(fields) < len(names) or any(map(str.strip, fields[len(names) :])):
                found = f"{len(fields)} fields, not {len(names)}: {str(fields)[:200]}"
                raise UsageError(f"{where} has a row of {found}.")
            if any(fields):
                yield dict(zip(names, fields, strict=False))
    except csv.Error as error:
        raise UsageError(f"{where} is no valid CSV: {error}.") from None


def _cdx_row(line: str, where: str) -> dict[str, Any]:
    """A key, a time and JSON; or JSON alone. A key may hold braces, but no space."""
    line = line.strip()
    try:
        row = json.loads(line if line.startswith("{") else line.split(None, 2)[-1])
    except ValueError:
        row = None
    if not isinstance(row, dict):
        raise UsageError(f"{where} has a line that is no CDX line with JSON: {line[:200]!r}.")
    return row


def _text(value: object) -> str:
    return "" if value is None else str(value)
