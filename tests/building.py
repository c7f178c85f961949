"""Pages, real WARC bytes and finished runs for tests."""

import gzip
import json
import uuid
from contextlib import nullcontext
from io import BytesIO
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from warcio.warcwriter import WARCWriter

from tablejob.errors import JobStopped
from tablejob.settings import Settings
from tablejob.work.guard import Guard
from tablejob.work.run import extract
from tablejob.work.task import commit_task, run_task

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "sample" / "sample.warc.gz"


def table_html(rows, header=True):
    tags = ["th" if header else "td"] + ["td"] * len(rows)
    lines = (
        "".join(f"<{tag}>{cell}</{tag}>" for cell in row)
        for tag, row in zip(tags, rows, strict=False)
    )
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def harvest(word="Barley"):
    """The cells of a table that every detector keeps; `word` tells one from another."""
    return [
        ["Crop", "Field", "Tonnes"],
        [word, "North", "410"],
        ["Wheat", "South", "385"],
        ["Oats", "River", "120"],
    ]


def page(word="Barley"):
    body = f"<h1>Harvest</h1>{table_html(harvest(word))}"
    return f"<!DOCTYPE html><html><head><title>Farm</title></head><body>{body}</body></html>"


def record(kind, payload, url="http://farm.example/", content_type=None, fields=()):
    """One WARC record, written by warcio. Its id follows from what it holds."""
    out = BytesIO()
    writer = WARCWriter(out, gzip=False)
    headers = {
        "WARC-Record-ID": f"<{uuid.uuid5(uuid.NAMESPACE_URL, f'{kind}{url}{payload[:4000]}').urn}>",
        "WARC-Date": "2025-03-04T05:06:07Z",
        **dict(fields),
    }
    # As a resource, so that warcio leaves the payload's HTTP headers exactly as they are.
    made = writer.create_warc_record(
        url,
        "resource",
        BytesIO(payload),
        len(payload),
        warc_content_type=content_type or f"application/http; msgtype={kind}",
        warc_headers_dict=headers,
    )
    writer.write_record(made)
    return out.getvalue().replace(b"WARC-Type: resource", f"WARC-Type: {kind}".encode(), 1)


def response(body, url="http://farm.example/", headers=(), status="200 OK", fields=()):
    lines = {"Content-Type": "text/html", **dict(headers)}
    head = "".join(f"{name}: {value}\r\n" for name, value in lines.items() if value is not None)
    body = body.encode() if isinstance(body, str) else body
    return record("response", f"HTTP/1.1 {status}\r\n{head}\r\n".encode() + body, url, None, fields)


def gzipped(*records):
    """Records as Common Crawl packs them: one gzip member each."""
    return b"".join(gzip.compress(each, mtime=0) for each in records)


def archive(*words):
    """An archive with one page, and so one table, for each word."""
    return gzipped(*(response(page(word), f"http://farm.example/{word}") for word in words))


class SerialPlanner:
    cores = 1

    def regrouped(self, lanes, scan, gather):
        rows = pa.Table.from_batches([batch for lane in lanes for batch in scan(lane)])
        found = gather(rows.sort_by("file").to_batches(max_chunksize=7))
        return [row for batch in found for row in batch.to_pylist()]


class SerialEngine:
    """Runs the real tasks one after another, without Spark."""

    planner = SerialPlanner()

    def __init__(self, cores=1):
        self.cores = cores
        self.tasks = []

    def run(self, tasks, store, settings, tell):
        for task in tasks:
            self.tasks.append(task)
            outcome = run_task(task, store, settings)
            if outcome.stopped:
                raise JobStopped(outcome.stopped)
            tell(outcome)


class InProcessEngine(SerialEngine):
    """The same without the watched child, so that a test can reach into a task."""

    def __init__(self, store=None, cores=1):
        super().__init__(cores)
        self.store = store

    def run(self, tasks, store, settings, tell):
        for task in tasks:
            self.tasks.append(task)
            tell(commit_task(task, self.store or store, settings, Guard()).outcome(task))


def run_extract(*arguments, **changes):
    return result_of(*arguments, **changes).metrics


def result_of(inputs, output, engine=None, overwrite=False, **changes):
    """A whole run of `extract`, but for Spark."""
    names = map(str, inputs if isinstance(inputs, list) else [inputs])
    engine = engine or SerialEngine()
    settings = Settings(**changes)
    return extract(
        list(names), str(output), settings, lambda: nullcontext(engine), overwrite=overwrite
    )


def rows_in(output, folder="tables"):
    """The rows of one of an output's folders, in an order that does not depend on the run."""
    rows = pq.read_table(Path(output) / folder).to_pylist()
    keys = ("source", "record_offset", "url", "sheet", "table_index")
    return sorted(rows, key=lambda row: [(row.get(k) is not None, row.get(k)) for k in keys])


def metrics_in(output):
    return json.loads((Path(output) / "metrics.json").read_text())


def results_in(output):
    """All that two runs of the same inputs must agree on."""
    counts = {**metrics_in(output)["counts"], "retries": None}
    return rows_in(output), rows_in(output, "errors"), counts
