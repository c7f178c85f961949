"""What planning from an index costs: python -m benchmarks.part_of_a_crawl [ROWS]

It makes up an index in Common Crawl's schema, serves it on loopback, counts at the server, and runs
each job in a process of its own.
"""

import json
import mmap
import random
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sample import mirror
from tablejob.output.formats import conformed
from tests.building import gzipped, page, response
from tests.servers import file_server

FILES, GROUPS_A_FILE, PAGES_A_HOST, ARCHIVES = 20, 5, 100, 100_000
# Every tenth page is listed as Icelandic.
LANGUAGES = ["isl", *["eng"] * 6, "deu,eng", "fra", "jpn"]
UNPACED = {"max_requests_per_second": 1e6}


def host_at(number: int) -> str:
    return f"site{number:07}.example"


def joined(*parts: object) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")


def padded(numbers: np.ndarray, width: int) -> pa.Array:
    return pc.utf8_lpad(pa.array(numbers).cast(pa.string()), width, "0")


def letters(chance: np.random.Generator, count: int, width: int) -> pa.Array:
    codes = chance.integers(ord("a"), ord("z") + 1, count * width, np.uint8)
    fixed = pa.Array.from_buffers(pa.binary(width), count, [None, pa.py_buffer(codes)])
    return fixed.cast(pa.binary()).cast(pa.string())


def made_up_rows(numbers: np.ndarray) -> pa.Table:
    chance, count = np.random.default_rng(numbers[0]), len(numbers)
    name = joined("site", padded(numbers // PAGES_A_HOST, 7))
    path, archive = joined("/", letters(chance, count, 24)), chance.integers(0, ARCHIVES, count)
    columns = {
        "url_surtkey": joined("example,", name, ")", path),
        "url": joined("https://", name, ".example", path),
        "url_host_name": joined(name, ".example"),
        "url_path": path,
        "fetch_time": 1_762_000_000_000 + chance.integers(0, 10**6, count) * 1000,
        "fetch_status": np.full(count, 200),
        "content_digest": letters(chance, count, 32),
        "content_mime_type": pa.repeat("text/html", count),
        "content_mime_detected": pa.repeat("text/html", count),
        "content_languages": pa.array(LANGUAGES).take(numbers % len(LANGUAGES)),
        "warc_filename": joined(f"{mirror.ARCHIVES}/CC-MAIN-", padded(archive, 5), ".warc.gz"),
        "warc_record_offset": chance.integers(0, 10**9, count),
        "warc_record_length": chance.integers(2000, 60_000, count),
    }
    return conformed(pa.table(columns), mirror.SCHEMA)


def write_index(root: Path, rows: int, host: str, its_rows: pa.Table) -> None:
    """Files out of order, each of two sorted runs, and one of them without statistics."""
    stretches = np.array_split(np.arange(rows), FILES)
    random.Random(0).shuffle(stretches)
    for number, stretch in enumerate(stretches):
        table = made_up_rows(stretch)
        if pc.any(is_its := pc.equal(table["url_host_name"], host)).as_py():
            table = pa.concat_tables([table.filter(pc.invert(is_its)), its_rows])
        table = table.sort_by("url_surtkey")
        order = np.arange(len(table))
        pq.write_table(
            table.take(np.concatenate([order[::2], order[1::2]])),
            mirror.placed(root, mirror.index_file(number)),
            row_group_size=len(table) // GROUPS_A_FILE + 1,
            compression="gzip",
            compression_level=1,
            write_statistics=number > 0,
        )
    mirror.write_listings(root, [], [mirror.index_file(number) for number in range(FILES)])


def write_archives(root: Path, host: str) -> pa.Table:
    """Each of the host's pages is in an archive of its own, between records of other hosts."""
    other, rows = response(random.randbytes(100_000), "https://other.example/"), []
    for number in range(PAGES_A_HOST):
        name = f"{mirror.ARCHIVES}/CC-MAIN-{number:05}.warc.gz"
        data = gzipped(other, response(page(f"Rye {number}"), f"https://{host}/{number}"), other)
        mirror.placed(root, name).write_bytes(data)
        rows += [row for row in mirror.index_rows(name, data) if row["url_host_name"] == host]
    return pa.Table.from_pylist(rows, mirror.SCHEMA)


def drive(output: str, changes: dict, is_run: bool) -> None:
    """The driver, up to where it would hand out its tasks, unless `is_run`."""
    from tablejob.errors import JobStopped
    from tablejob.settings import Settings
    from tablejob.spark.engine import SparkEngine
    from tablejob.spark.session import spark_session
    from tablejob.work.run import extract

    told = {}

    class Planning(SparkEngine):
        def run(self, tasks, *others):
            inputs = [item for task in tasks for item in task.inputs]
            told.update(inputs=len(inputs), captures=sum(item.wanted.pages for item in inputs))
            if not is_run:
                raise JobStopped("planned")
            super().run(tasks, *others)

    with spark_session("local[2]") as spark:
        try:
            settings, engine = Settings(**changes), Planning(spark)
            result = extract([mirror.CRAWL], output, settings, lambda: nullcontext(engine))
            told["tables"] = result.metrics["counts"]["genuine_tables"]
        except JobStopped as error:
            if str(error) != "planned":
                raise
        [java] = [child for child in psutil.Process().children() if child.name() == "java"]
        told["Java's MB at the end"] = java.memory_info().rss // 10**6
    told["driver's peak MB"] = _peak_bytes() // 10**6
    print(json.dumps(told))


def _peak_bytes() -> int:
    """`ru_maxrss` would carry over the peak of the parent."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def main(rows: int) -> None:
    with tempfile.TemporaryDirectory() as folder, file_server() as server:
        root, host = Path(folder, "mirror"), host_at(rows // PAGES_A_HOST // 3)
        its_rows = write_archives(root, host)
        write_index(root, rows, host, its_rows)
        for path in filter(Path.is_file, root.rglob("*")):
            with path.open("rb") as file:
                mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                server.files[f"/{path.relative_to(root)}"] = mapped
        size = sum(path.stat().st_size for path in root.rglob("*.parquet"))
        records = pc.sum(its_rows["warc_record_length"]).as_py()
        print(
            f"An index of {rows:,} rows, {size:,} bytes; the host's records are {records:,} bytes"
        )
        # One in a hundred of these is in the index.
        hosts = Path(folder, "hosts.txt")
        hosts.write_text("\n".join(host_at(10 * number) for number in range(rows // 10)))
        jobs = {
            "one host": {"host": host},
            "one language": {"language": "is"},
            f"{rows // 10:,} hosts": {"hosts_file": str(hosts)},
        }
        for name, choice in jobs.items():
            server.sent_bytes.clear()
            server.requests.clear()
            changes = {"base_url": server.url, **UNPACED, **choice}
            call = json.dumps([f"{folder}/{name}", changes, "host" in choice])
            command = [sys.executable, "-m", __spec__.name, "--drive", call]
            told = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
            index, archives = (
                sum(sent for path, sent in server.sent_bytes.items() if path.endswith(ending))
                for ending in (".parquet", ".warc.gz")
            )
            print(
                f"{name}: {len(server.requests):,} requests, {index / size:.2%} of the index, "
                f"{archives:,} bytes of archives, {told.strip()}"
            )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--drive"]:
        drive(*json.loads(sys.argv[2]))
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 10_000_000)
