"""Any sequence of what operators and networks do keeps an output whole.

At length and unseeded: pytest tests/work/test_operating.py --slow --hypothesis-profile fuzz
"""

import gzip
import itertools
import json
import random
import sys
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import hypothesis
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tablejob import Settings, UsageError
from tablejob.storage.opening import store_at
from tests.building import (
    InProcessEngine,
    SerialEngine,
    gzipped,
    page,
    response,
    rows_in,
    run_extract,
)

SETTINGS = {"detector": "all", "structure": False, "unit_bytes": 110_000}
# Not one try, since moto may answer 500 to a listing while another run removes a file.
SETTINGS |= {"max_tries": 3, "retry_seconds": 0.0}
LOW_LIMIT, HIGH_LIMIT = 50_000, 100_000
FOREIGN = ("tables/mine.csv", "inputs/2024/a.warc.gz", "_work/mine", "errors/notes.txt")
NAMES = st.sampled_from(["a", "b", "c", "d", "large"])
SHARDS = st.sampled_from([None, "0/2", "1/2"])
# What a file holds besides plain tables: nothing, a page past the low limit, or a cut-off end.
KINDS = st.sampled_from(["plain", "long", "cut"])


class Killed(BaseException):
    pass


@contextmanager
def killed_after(writes, kind):
    """From the kill on, nothing is written or removed, not by any `finally` either."""
    count = itertools.count()

    def mortal(method):
        def call(*arguments):
            if next(count) >= writes:
                raise Killed
            return method(*arguments)

        return call

    changes = {name: mortal(getattr(kind, name)) for name in ("writing", "remove")}
    with patch.multiple(kind, **changes), suppress(Killed):
        yield


class Operating(RuleBasedStateMachine):
    def __init__(self, folder, output, server, pool, endpoint):
        super().__init__()
        self.folder, self.server, self.pool = folder, server, pool
        self.settings = {**SETTINGS, "s3_endpoint": endpoint, "max_document_bytes": LOW_LIMIT}
        self.store = store_at(output, Settings(s3_endpoint=endpoint))
        self.chance = random.Random(0)
        self.contents = {}  # by source: its kind, and the addresses of its whole pages
        self.committed = {}  # by source: the addresses of its rows
        self.changed = set()
        self.has_foreign_files = False
        server.is_down = False
        (folder / "in").mkdir(parents=True)
        for name, kind in (("fixed", "long"), ("a", "cut"), ("b", "plain"), ("large", "plain")):
            self.add_or_change(name, kind)
        for name, kind in (("whole", "plain"), ("cut", "cut")):
            server.files[f"/{name}"] = self.made(f"{server.url}/{name}", kind)
        self.inputs = [folder / "in", *(server.url + path for path in server.files)]

    def made(self, source, kind, noise=0):
        urls = [f"http://farm.example/{self.chance.getrandbits(64)}" for _ in range(6)]
        pages = [page() + " " * LOW_LIMIT * (kind == "long")] + [page()] * 5
        members = [
            gzipped(response(text, url), response(b"<p>" + self.chance.randbytes(noise)))
            for text, url in zip(pages, urls, strict=True)
        ]
        self.contents[source] = (kind, urls)
        return b"".join(members) + (gzipped(response(page()))[:-30] if kind == "cut" else b"")

    def expected(self, source):
        kind, urls = self.contents[source]
        return set(urls[kind == "long" and self.settings["max_document_bytes"] == LOW_LIMIT :])

    def metrics(self):
        return json.loads(self.store.read("metrics.json") or "{}")

    def rows(self, folder):
        names = [each.name for each in self.store.files(folder) if each.name.endswith(".parquet")]
        files = (pq.ParquetFile(pa.BufferReader(self.store.read(name))) for name in names)
        return [row for file in files for row in file.read().to_pylist()]

    def extract(self, engine, overwrite=False, shard=None):
        """Only another --overwrite goes on after an interrupted one."""
        if overwrite := overwrite or self.metrics().get("job", "extract") != "extract":
            self.committed = {}
        output = self.store.address
        return run_extract(self.inputs, output, engine, overwrite, shard=shard, **self.settings)

    @rule(shard=SHARDS, cores=st.integers(1, 3))
    def run(self, shard, cores):
        metrics = self.extract(InProcessEngine(cores=cores), shard=shard)
        assert metrics["finished"] or shard

    @rule()
    def overwrite(self):
        assert self.extract(InProcessEngine(), overwrite=True)["finished"]

    @rule(writes=st.integers(0, 45), shard=SHARDS, overwrite=st.sampled_from([False] * 4 + [True]))
    def kill(self, writes, shard, overwrite):
        with killed_after(writes, type(self.store)):
            self.extract(InProcessEngine(), overwrite, shard)

    @rule(first=SHARDS, second=SHARDS)
    def run_two_at_once(self, first, second):
        def run(cores, shard):
            try:
                return self.extract(SerialEngine(cores), shard=shard)
            except UsageError as error:
                assert "Another run" in str(error) or "by the job overwrite" in str(error)

        assert any(list(self.pool.map(run, (1, 3), (first, second))))

    @rule(name=NAMES, kind=KINDS)
    def add_or_change(self, name, kind):
        path = self.folder / "in" / f"{name}.warc.gz"
        noise = self.chance.randrange(30_000, 45_000) if name == "large" else 0
        path.write_bytes(self.made(str(path), kind, noise))
        self.changed.add(str(path))

    @rule(name=NAMES)
    def remove(self, name):
        (self.folder / "in" / f"{name}.warc.gz").unlink(missing_ok=True)

    @rule()
    def switch_the_server(self):
        self.server.is_down = not self.server.is_down

    @rule()
    def raise_a_limit(self):
        self.settings["max_document_bytes"] = HIGH_LIMIT

    @invariant()
    def the_output_is_whole(self):
        tables, summaries = self.rows("tables"), self.rows("inputs")
        assert max(Counter(row["url"] for row in tables).values(), default=1) == 1
        assert max(Counter(row["source"] for row in summaries).values(), default=1) == 1
        self.check_nothing_is_lost(tables, summaries)
        if self.metrics().get("finished"):
            self.check_is_finished(tables, summaries)
        if self.metrics() and not self.has_foreign_files:
            self.has_foreign_files = True
            for name in FOREIGN:
                self.store.write(name, b"mine")
        assert not self.has_foreign_files or set(map(self.store.read, FOREIGN)) == {b"mine"}

    def check_nothing_is_lost(self, tables, summaries):
        found = {s: {row["url"] for row in tables if row["source"] == s} for s in self.contents}
        for source, urls in self.committed.items():
            # A changed file's rows give way to its new ones: at once, or part by part.
            is_replaced = "large" in Path(source).name or found[source] == self.expected(source)
            assert urls <= found[source] or (source in self.changed and is_replaced)
        self.changed -= {source for source in found if found[source] == self.expected(source)}
        self.committed = {row["source"]: found[row["source"]] for row in summaries}

    def check_is_finished(self, tables, summaries):
        counts = self.metrics()["counts"]
        stored = (len(summaries), len(tables), len(self.rows("errors")))
        assert (counts["inputs"], counts["genuine_tables"], counts["errors"]) == stored
        plans = (gzip.decompress(self.store.read(e.name)) for e in self.store.files("_work/plans"))
        planned = {
            source for plan in plans for unit in json.loads(plan)["units"] for source in unit[0]
        }
        assert planned == {row["source"] for row in summaries}

    def teardown(self):
        """A last clean run equals an undisturbed one, but for what is left of removed inputs."""
        if not sys.exception():
            self.server.is_down = False
            assert self.extract(InProcessEngine())["finished"]
            self.the_output_is_whole()
            calm = self.folder / "calm"
            run_extract(self.inputs, calm, InProcessEngine(), **self.settings)
            present = {row["source"] for row in rows_in(calm, "inputs")}
            for folder, columns in COMPARED.items():
                mine = (row for row in self.rows(folder) if row["source"] in present)
                assert told(mine, columns) == told(rows_in(calm, folder), columns)


COMPARED = {
    "tables": None,
    "errors": None,
    "inputs": ("source", "status", "size", "pages", "errors"),
}


def told(rows, columns):
    return sorted(str([row[name] for name in columns or row]) for row in rows)


def operate(tmp_path, server, outputs, share_of_examples, endpoint=None):
    examples = max(int(hypothesis.settings().max_examples * share_of_examples), 1)
    settings = hypothesis.settings(max_examples=examples, stateful_step_count=12)
    with ThreadPoolExecutor(2) as pool:

        def machine():
            name = uuid.uuid4().hex
            return Operating(tmp_path / name, f"{outputs}/{name}", server, pool, endpoint)

        run_state_machine_as_test(machine, settings=settings)


def test_on_disk(tmp_path, server):
    operate(tmp_path, server, tmp_path / "outputs", 0.06)


@pytest.mark.slow
def test_on_s3(tmp_path, server, bucket, s3_endpoint):
    operate(tmp_path, server, f"s3://{bucket.name}", 0.02, s3_endpoint)
