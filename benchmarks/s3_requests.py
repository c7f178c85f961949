"""What commands ask of S3 at size: python benchmarks/s3_requests.py [UNITS [TABLES_A_UNIT]]

It makes up an output in moto's server on loopback, runs each command in a process of its own, and
counts what the server is asked and what it sends.
"""

import logging
import os
import random
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from moto.s3.models import s3_backends
from werkzeug.serving import make_server

from tablejob.core.tally import Tally
from tablejob.output import folder
from tablejob.output.done_marks import DoneMark
from tablejob.output.metrics import metrics_of
from tablejob.output.parquet import ParquetWriter
from tablejob.output.plans import Plans, Unit
from tablejob.output.schema import TABLES
from tablejob.output.summaries import summarise
from tablejob.settings import Settings
from tablejob.storage.opening import store_at
from tablejob.work.commit import Draft

BUCKET = "made-up"
OUTPUT = f"s3://{BUCKET}/corpus"
TOTALS = (
    "import sys; from tablejob.corpus.stored import open_corpus\n"
    "assert len(open_corpus(sys.argv[1]).summaries()) == int(sys.argv[2])"
)


@contextmanager
def counting_server(counts: Counter[str]) -> Iterator[str]:
    moto, lock = DomainDispatcherApplication(create_backend_app), threading.Lock()

    def app(request: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        body = b"".join(moto(request, start_response))
        with lock:
            is_listing = "list-type" in request["QUERY_STRING"]
            counts.update({"listings": 1} if is_listing else {"others": 1, "bytes": len(body)})
        return [body]

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()


def made_up_tables(count: int) -> pa.Table:
    """About 2 KB a table once stored, as for real pages."""
    chance = random.Random(0)

    def row() -> dict[str, Any]:
        cells = [[chance.randbytes(10).hex() for _ in range(5)] for _ in range(9)]
        texts = {"html": 700, "text_before": 130, "text_after": 130, "page_title": 25, "url": 30}
        return {
            **{name: chance.randbytes(size).hex() for name, size in texts.items()},
            "spans": [],
            "cells": cells,
            "n_rows": 9,
            "n_cols": 5,
            "genuine": True,
            "truncated": False,
            "host": f"{chance.randbytes(6).hex()}.example",
            "language": "en",
            "copies": 1,
        }

    return pa.Table.from_pylist([row() for _ in range(count)])


def made_up_output(sources: Sequence[str], tables_a_unit: int, settings: Settings) -> int:
    """A finished output with no duplicates and no index of its marks. Returns its tables' bytes."""
    backend = s3_backends["123456789012"]["aws"]
    backend.create_bucket(BUCKET, "us-east-1")
    units, tables, total = [Unit((source,)) for source in sources], made_up_tables(tables_a_unit), 0
    tally, summaries = Tally(Counter(genuine_tables=tables_a_unit)), []
    for unit in units:
        hashes = [os.urandom(16).hex() for _ in range(tables_a_unit)]
        rows = tables.append_column("table_id", [hashes]).append_column("content_hash", [hashes])
        with Draft() as draft:
            with ParquetWriter(draft, "tables", TABLES) as writer:
                writer.add_batch(rows)
            draft.files["tables"].seek(0)
            data = draft.files["tables"].read()
        summaries.append(summarise(unit.sources[0], None, tally, seconds=1.0))
        mark = DoneMark(summaries[-1:], list(unit), {"tables": len(data)}).packed(format_version=2)
        backend.put_object(BUCKET, f"corpus/{unit.file('tables')}", data)
        backend.put_object(BUCKET, f"corpus/{unit.file('inputs')}", mark)
        total += len(data)
    store = store_at(OUTPUT, settings)
    folder.begin(store, metrics_of("extract", settings, {}, summaries), overwrite=False)
    Plans(store).record(units)
    return total


def commands(scratch: Path, units: int) -> dict[str, list[Any]]:
    resume = ["-m", "tablejob", "extract", scratch / "crawl.paths", "-o", OUTPUT]
    nothing = ["--host", "nowhere.example", "--min-rows", 3]
    return {
        "first resume": resume,
        "resume": resume,
        "report's totals": ["-c", TOTALS, OUTPUT, units],
        "report": ["-m", "tablejob", "report", OUTPUT, "-o", scratch / "report.html"],
        "filter": ["-m", "tablejob", "export", OUTPUT, "-o", scratch / "none", *nothing],
        "dedup": ["-m", "tablejob", "dedup", OUTPUT, "-o", scratch / "unique"],
    }


def measure(units: int, tables_a_unit: int) -> Iterator[tuple[str, dict[str, float]]]:
    counts: Counter[str] = Counter()
    with counting_server(counts) as endpoint, tempfile.TemporaryDirectory() as scratch:
        sources = [f"s3://{BUCKET}/crawl/{number}.warc.gz" for number in range(units)]
        Path(scratch, "crawl.paths").write_text("\n".join(sources))
        size = made_up_output(sources, tables_a_unit, Settings(s3_endpoint=endpoint))
        for name, arguments in commands(Path(scratch), units).items():
            counts.clear()
            command = [sys.executable, *map(str, arguments)]
            environment = {**os.environ, "AWS_ENDPOINT_URL": endpoint}
            subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
            yield name, {**counts, "share": counts["bytes"] / size}


def main(units: int = 10_000, tables_a_unit: int = 250) -> None:
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update(
        AWS_ACCESS_KEY_ID="dummy",
        AWS_SECRET_ACCESS_KEY="dummy",
        AWS_DEFAULT_REGION="us-east-1",
        AWS_EC2_METADATA_DISABLED="true",
        AWS_CONFIG_FILE=os.devnull,
    )
    for name, found in measure(units, tables_a_unit):
        print(
            f"{name}: {found['listings']:,} listings, {found['others']:,} other requests, "
            f"{found['bytes'] / 1e6:,.1f} MB, which is {found['share']:.1%} of tables/",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
