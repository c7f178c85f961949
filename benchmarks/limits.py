"""How time and memory behave at size and at the limits: python benchmarks/limits.py DATA

DATA is the folder with web/, formats/ and listings/. Each case runs in a fresh worker process.
"""

import gzip
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

from tablejob.bench.probes import time_job
from tablejob.output.metrics import metrics_of
from tablejob.pipeline.reading import find_inputs
from tablejob.settings import Settings
from tablejob.storage.opening import store_at
from tablejob.work.guard import Guard
from tablejob.work.ledger import Ledger
from tablejob.work.memory import peak_memory
from tablejob.work.units import plan_units
from tablejob.work.watchdog import run_watched

SETTINGS = Settings()
SAMPLE = Path(__file__).parent.parent / "sample" / "sample.warc.gz"


def table(rows: int, cols: int) -> str:
    head = "".join(f"<th>Measure {col}" for col in range(cols))
    body = ("".join(f"<td>{row * 7 + col}.5" for col in range(cols)) for row in range(rows))
    return f"<h2>Readings</h2><table><tr>{head}<tr>{'<tr>'.join(body)}</table>"


def archive(folder: Path, *pages: str) -> Path:
    header = "WARC/1.1\r\nWARC-Type: resource\r\nContent-Type: text/html\r\nContent-Length: "
    members = (f"{header}{len(page)}\r\n\r\n{page}\r\n\r\n".encode() for page in pages)
    (folder / "made.warc.gz").write_bytes(b"".join(map(gzip.compress, members)))
    return folder / "made.warc.gz"


def job(paths: Sequence[Path]) -> dict[str, Any]:
    """The sums of a job, with its whole time and its worker's memory before and at the peak."""

    def in_a_fresh_worker() -> dict[str, Any]:
        run_watched(time_job, find_inputs([str(SAMPLE)], SETTINGS)[0], SETTINGS)
        idle, started = run_watched(peak_memory), time.perf_counter()
        sums = run_watched(time_job, find_inputs(map(str, paths), SETTINGS)[0], SETTINGS)
        wall = time.perf_counter() - started
        return {**sums, "wall": wall, "idle": idle, "peak": run_watched(peak_memory)}

    with ThreadPoolExecutor(1) as thread:  # each thread has a child of its own
        return thread.submit(in_a_fresh_worker).result()


def growth(folder: Path, name: str, page: Callable[[int], str]) -> None:
    # The fastest of three.
    small, large = (
        min((job([archive(folder, page(times))]) for _ in range(3)), key=lambda run: run["wall"])
        for times in (1, 10)
    )
    assert small["genuine_tables"] and not large["errors"]
    memory = (large["peak"] - large["idle"]) / (small["peak"] - small["idle"])
    print(f"10 times the {name}: {large['wall'] / small['wall']:.1f} times the time, ", end="")
    print(f"{memory:.1f} times the added memory")


def large_table(folder: Path) -> None:
    for name, page in [
        ("figures", table(50_000, 8)),
        ("digits", "<table>" + f"<tr>{'<td>7' * 8}" * 113_000),
    ]:
        run = job([archive(folder, page)])
        assert run["genuine_tables"]
        added = (run["peak"] - run["idle"]) / 1e6
        print(f"A table of {name}, {len(page) / 1e6:.1f} MB: {added:.0f} MB more, ", end="")
        print(f"peak {run['peak'] / 1e6:.0f} MB")


def file_size(folder: Path, data: Path) -> None:
    parts, path, runs = sorted(data.glob("web/*.warc.gz")), folder / "large.warc.gz", []
    for copies in (7, 70):
        with path.open("wb") as file:
            for number in range(copies):
                with parts[number % len(parts)].open("rb") as part:
                    shutil.copyfileobj(part, file)
        runs.append(job([path]))
        print(f"{runs[-1]['bytes'] / 1e6:,.0f} MB archive: peak {runs[-1]['peak'] / 1e6:.0f} MB")
    print(f"10 times the file: {runs[1]['wall'] / runs[0]['wall']:.1f} times the time")


def worst_pages(folder: Path, data: Path) -> None:
    made = archive(
        folder,
        "<table><tr><td>" * 20_000,
        "<table>" + "<tr><td colspan=1000 rowspan=65534>x" * 3000,
        "<div>" * 150_000 + table(3, 3),
    )
    run = job([data / "formats" / "giant-page.warc.gz", made])
    print(f"The worst pages: {run['errors']} refused in {run['wall']:.0f} s, ", end="")
    print(f"peak {run['peak'] / 1e6:.0f} MB")


def guard_cost(data: Path) -> None:
    """Its two parts are timed alone, as they are far below the noise between two whole runs."""
    inputs, costs = find_inputs([str(data / "web" / "*.warc.gz")], SETTINGS)[0], []
    run_watched(time_job, inputs, SETTINGS)
    for _ in range(5):
        watcher = time.process_time()
        run = run_watched(time_job, inputs, SETTINGS)
        watcher = time.process_time() - watcher
        guard, publishing = Guard(), time.process_time()
        for key in range(1, run["pages"] + 1):
            guard.start(key, 10.0, 1 << 30)
            guard.stop()
            guard.start(key)
        costs.append((watcher + time.process_time() - publishing) / run["cpu_seconds"])
    print(f"The watch: {median(costs):.1%} of the job's CPU time")


def planning(folder: Path, data: Path) -> None:
    # A closed port, so that the few requests for sizes go nowhere.
    settings, started = Settings(base_url="http://127.0.0.1:9"), time.perf_counter()
    inputs, _ = find_inputs([str(next(data.glob("listings/*.paths.gz")))], settings)
    ledger = Ledger(store_at(folder / "planned"), settings)
    ledger.record(plan_units(inputs, 400, settings))
    ledger.refresh(metrics_of("extract", settings, {}))
    tasks, seconds = len(ledger.tasks(inputs)), time.perf_counter() - started
    print(f"Planning {tasks:,} inputs: {seconds:.1f} s, peak {peak_memory() / 1e6:.0f} MB")


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        planning(folder, data)
        growth(folder, "rows", lambda times: table(3000 * times, 8))
        growth(folder, "columns", lambda times: table(100, 200 * times))
        growth(folder, "tables a page", lambda times: table(8, 4) * 300 * times)
        large_table(folder)
        worst_pages(folder, data)
        guard_cost(data)
        file_size(folder, data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
