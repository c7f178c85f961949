import os
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from tablejob import Settings, read_corpus
from tablejob.output.schema import TABLES
from tablejob.spark import dedup, dedup_near, versions
from tests.building import ROOT, archive, harvest, metrics_in, rows_in, run_extract
from tests.corpus import planted
from tests.corpus.corpora import change_metrics, ledger, table, write_corpus


def copies_in(folder):
    return {row["page_title"]: row["copies"] for row in rows_in(folder)}


def in_year(year):
    return datetime(year, 1, 1, tzinfo=UTC)


def test_runs_merge_into_a_corpus_that_every_command_accepts(spark, cli, tmp_path):
    (tmp_path / "a.warc.gz").write_bytes(archive("Rye", "Flax"))
    (tmp_path / "b.warc.gz").write_bytes(archive("Rye", "Hemp", "Spelt")[:-30])
    run_extract(tmp_path / "a.warc.gz", tmp_path / "a", detector="rl+cs+dg")
    run_extract(tmp_path / "b.warc.gz", tmp_path / "b", detector="rl")
    runs, out = [tmp_path / "a", tmp_path / "b", tmp_path / "a"], tmp_path / "out"

    status, said, _ = cli("dedup", *runs, "--output", out)

    rows = {row["cells"][1][0]: row for row in rows_in(out)}
    first = {row["cells"][1][0]: row for row in rows_in(tmp_path / "a")}
    assert status == 0 and "Removed  1 exact duplicate\n" in said
    assert (rows["Rye"], rows["Flax"]) == ({**first["Rye"], "copies": 2}, first["Flax"])
    assert pq.read_table(out / "tables").schema == TABLES
    assert rows_in(out, "errors") == rows_in(tmp_path / "b", "errors") != []
    assert [row["status"] for row in rows_in(out, "inputs")] == ["done", "damaged"]
    metrics = metrics_in(out)
    assert (metrics["job"], metrics["finished"]) == ("dedup", True)
    assert metrics["settings"]["detector"] is None
    assert metrics["dedup"]["tables_written"] == len(rows) == len(list(read_corpus(out)))
    assert metrics["dedup"]["tables_read"] == metrics["counts"]["genuine_tables"] == len(rows) + 1
    assert cli("export", out, "-o", tmp_path / "csv")[0] == 0
    assert cli("report", out, "-o", tmp_path / "report.html")[0] == 0
    assert "Exact duplicates" in (tmp_path / "report.html").read_text("utf-8")


def test_the_survivor_is_genuine_whole_and_earliest_wherever_it_stands(spark, cli, tmp_path):
    same = harvest()
    tables = [
        table("rejected", same, genuine=False, fetched_at=in_year(2001)),
        table("cut off", same, truncated=True, fetched_at=in_year(2002)),
        table("undated", same, copies=10),
        table("earliest", same, fetched_at=in_year(2003)),
        table("later", same, fetched_at=in_year(2004)),
        table("twin 2", harvest("Rye"), table_id="2"),
        table("twin 1", harvest("Rye"), table_id="1"),
        table("other case", harvest("RYE")),
    ]
    forward = write_corpus(tmp_path / "forward", tables)
    backward = write_corpus(tmp_path / "backward", *([each] for each in reversed(tables)))
    for run in (forward, backward):
        cli("dedup", run, "-o", tmp_path / "out", "--keep", "all", "--overwrite")
        assert copies_in(tmp_path / "out") == {"earliest": 14, "twin 1": 2, "other case": 1}


def test_filters_apply_before_the_choice_and_the_limit_after_it(spark, cli, tmp_path):
    tables = [
        table("shy", harvest(), robots="noai", fetched_at=in_year(2001)),
        table("open", harvest(), fetched_at=in_year(2002)),
        table("again", harvest(), fetched_at=in_year(2003)),
        table("menu", genuine=False),
        table("second"),
        table("third"),
    ]
    run, out = write_corpus(tmp_path / "run", tables), tmp_path / "out"
    cli("dedup", run, "-o", out, "--exclude-noai", "--limit", 2)
    counts = metrics_in(out)["dedup"]
    assert copies_in(out) == {"open": 2, "second": 1}
    assert (counts["filtered_out"], counts["exact_duplicates"], counts["over_limit"]) == (2, 1, 1)
    assert counts["filters"] == {"exclude_noai": True, "limit": 2}


@pytest.fixture
def plans(monkeypatch):
    """The physical plan of each step."""
    seen = []

    def settled(frame):
        seen.append(frame._jdf.queryExecution().executedPlan().toString())
        return versions.settled(frame)

    for module in (dedup, dedup_near):
        monkeypatch.setattr(module, "settled", settled)
    return seen


@pytest.mark.slow
def test_near_duplicates_merge_with_no_broadcast_and_no_cross_join(spark, cli, tmp_path, plans):
    changed = ledger(range(40))
    changed[17][1] = "n/a"
    tables = [
        table("forty", ledger(range(40)), copies=2),
        table("one cell changed", changed),
        table("same header", ledger(range(100, 140))),
        table("half shared", ledger(range(120, 160))),
        table("small", ledger([201, 202, 203]), copies=3),
        table("small, reordered", ledger([203, 201, 202])),
        table("small, one row shared", ledger([201, 204, 205])),
        table("header only", ledger([])),
        table("at the threshold", ledger(range(300, 307))),
        table("ten", ledger(range(300, 310)), copies=2),
    ]
    # Each link of this chain is like its neighbours (18 rows of 22), and unlike the rest.
    chain = [
        table(f"link {n}", ledger(range(400 + 2 * n, 420 + 2 * n)), copies=9 - n) for n in range(5)
    ]
    run, out = write_corpus(tmp_path / "run", tables, chain), tmp_path / "out"
    assert "5 near duplicates" in cli("dedup", run, "-o", out, "--near")[1]
    assert copies_in(out) == {
        "forty": 3,
        "same header": 1,
        "half shared": 1,
        "ten": 3,
        "small": 4,
        "small, one row shared": 1,
        "header only": 1,
        "link 0": 9 + 8,
        "link 2": 7 + 6,
        "link 4": 5,
    }
    assert set(re.findall(r"\w+Join|Cartesian", "".join(plans))) == {"SortMergeJoin"}


def this_month_and_last(tmp_path):
    held = [table("same", harvest("Rye")), table("forty", ledger(range(40)))]
    new = [
        table("same", harvest("Rye")),
        table("same again", harvest("Rye")),
        table("a row more", ledger(range(41))),
        table("half shared", ledger(range(20, 60))),
        table("once rejected", harvest("Flax")),
        table("twice new", harvest("Hemp"), table_id="1"),
        table("twice new, later", harvest("Hemp"), table_id="2"),
    ]
    rejected = table("rejected", harvest("Flax"), genuine=False)
    return write_corpus(tmp_path / "new", new), write_corpus(tmp_path / "held", held, [rejected])


def spoil_all_but(folder, columns):
    """Overwrite the bytes of every other column, so that reading one fails."""
    for path in folder.glob("tables/0*"):
        content, group = bytearray(path.read_bytes()), pq.read_metadata(path).row_group(0)
        for chunk in map(group.column, range(group.num_columns)):
            if chunk.path_in_schema.partition(".")[0] not in columns:
                start = chunk.dictionary_page_offset or chunk.data_page_offset
                size = chunk.total_compressed_size
                content[start : start + size] = b"\xff" * size
        path.write_bytes(content)


def test_against_leaves_out_what_a_corpus_holds_and_reads_only_its_keys(spark, cli, tmp_path):
    (new, held), out = this_month_and_last(tmp_path), tmp_path / "out"
    spoil_all_but(held, ("content_hash", "genuine"))
    _, said, _ = cli("dedup", new, "--against", held, "-o", out)
    assert "Removed  2 already held, 1 exact duplicate\n" in said
    assert copies_in(out) == {"a row more": 1, "half shared": 1, "once rejected": 1, "twice new": 2}
    assert metrics_in(out)["dedup"]["against"] == [str(held)]


@pytest.mark.slow
def test_against_with_near_also_leaves_out_what_resembles_it(spark, cli, tmp_path, plans):
    (new, held), out = this_month_and_last(tmp_path), tmp_path / "out"
    spoil_all_but(held, ("content_hash", "genuine", "cells", "row_roles", "spans"))
    assert "3 already held" in cli("dedup", new, "--against", held, "-o", out, "--near")[1]
    assert copies_in(out) == {"half shared": 1, "once rejected": 1, "twice new": 2}
    assert set(re.findall(r"\w+Join|Cartesian", "".join(plans))) == {"SortMergeJoin"}


@pytest.mark.slow
def test_a_corpus_can_be_deduplicated_again_at_a_lower_threshold(spark, cli, tmp_path):
    first, second = ledger(range(40)), ledger(range(20, 60))
    tables = [table("a", first, table_id="a"), table("b", first, table_id="b"), table("c", second)]
    once, twice = tmp_path / "once", tmp_path / "twice"
    cli("dedup", write_corpus(tmp_path / "run", tables), "-o", once)
    cli("dedup", once, "-o", twice, "--near", "--near-threshold", 0.3)
    assert (copies_in(once), copies_in(twice)) == ({"a": 2, "c": 1}, {"a": 3})


def test_many_small_files_are_compacted_to_the_wanted_size(spark, cli, tmp_path, monkeypatch):
    files = [[table(f"{file}.{row}") for row in range(3)] for file in range(30)]
    run, out = write_corpus(tmp_path / "run", *files), tmp_path / "out"
    groups = [pq.read_metadata(path).row_group(0) for path in run.glob("tables/0*")]
    size = sum(g.column(at).total_compressed_size for g in groups for at in range(g.num_columns))
    monkeypatch.setattr(dedup, "_FILE_BYTES", size / 2.5)
    cli("dedup", run, "-o", out)
    assert [pq.read_metadata(path).num_rows for path in out.glob("tables/part-*")] == [30] * 3
    assert copies_in(out) == copies_in(run)


@pytest.mark.slow
def test_a_table_that_is_repeated_a_million_times_is_one_row(spark, cli, tmp_path):
    run = write_corpus(tmp_path / "run", [table("everywhere", [["a"]])])
    one = pq.read_table(run / "tables" / "0000.parquet")
    pq.write_table(one.take([0] * 250_000), run / "tables" / "0000.parquet")
    for number in (1, 2, 3):
        os.link(run / "tables" / "0000.parquet", run / "tables" / f"000{number}.parquet")
    cli("dedup", run, "-o", tmp_path / "out")
    assert copies_in(tmp_path / "out") == {"everywhere": 1_000_000}


def test_an_empty_run_in_progress_gives_an_empty_corpus_and_a_warning(spark, cli, tmp_path):
    run, out = write_corpus(tmp_path / "run", finished=False), tmp_path / "out"
    change_metrics(write_corpus(out, [table("stale")]), job="dedup", finished=False)
    (out / "tables" / "0000.parquet").rename(out / "tables" / "part-00007.parquet")
    status, said, warning = cli("dedup", run, "-o", out, "--near")
    assert status == 0 and "Kept     0 tables" in said and "in progress" in warning
    assert [rows_in(out, name) for name in ("tables", "inputs", "errors")] == [[], [], []]
    assert metrics_in(out)["dedup"]["unfinished_runs"] == [str(run)]


def test_a_file_that_is_replaced_meanwhile_stops_the_job(spark, cli, tmp_path, monkeypatch):
    run, begin = write_corpus(tmp_path / "run", [table("before")]), dedup.begin_corpus

    def begin_after_a_change(*arguments, **more):
        write_corpus(run, [table("after")])
        begin(*arguments, **more)

    monkeypatch.setattr(dedup, "begin_corpus", begin_after_a_change)
    status, _, complaint = cli("dedup", run, "-o", tmp_path / "out")
    assert status == 1 and "0000.parquet changed while it was read" in complaint
    assert not metrics_in(tmp_path / "out")["finished"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run -o run --overwrite", "would write over"),
        ("run -o run/tables/new", "would write over"),
        ("other/tables/inner -o other --overwrite", "would write over"),
        ("run --against other -o other --overwrite", "would write over"),
        ("run --against nowhere -o out", "is no output of tablejob"),
        ("run -o other", "give --overwrite"),
        ("run nowhere -o out", "is no output of tablejob"),
        ("run -o out --kind entity", "--no-structure"),
        ("run -o out --near-threshold 0.9", "goes with --near"),
        ("run -o out --near --near-threshold 7", "at most 1"),
    ],
)
def test_a_wrong_call_is_refused_before_spark_starts(
    cli, tmp_path, monkeypatch, arguments, message
):
    for name in ("run", "other", "other/tables/inner"):
        write_corpus(tmp_path / name, [table(name)], settings=Settings(structure=False))
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(dedup, "spark_session")
    status, _, complaint = cli("dedup", *arguments.split())
    assert status == 2 and message in complaint


@pytest.mark.slow
@pytest.mark.spark
def test_the_job_runs_under_spark_submit(tmp_path):
    run = write_corpus(tmp_path / "run", [table("twice")], [table("twice")])
    scripts = Path(sys.executable).parent
    command = [scripts / "spark-submit", "--master", "local[1]", ROOT / "jobs" / "dedup_tables.py"]
    environment = {**os.environ, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run([*command, run, "-o", tmp_path / "out"], env=environment, check=True)
    assert copies_in(tmp_path / "out") == {"twice": 2}


@pytest.mark.slow
def test_every_command_works_on_a_corpus_in_s3(spark, cli, bucket, s3_endpoint, tmp_path):
    settings, endpoint = Settings(s3_endpoint=s3_endpoint), f"--set=s3_endpoint={s3_endpoint}"
    run, out = f"s3://{bucket.name}/run", f"s3://{bucket.name}/out"
    write_corpus(run, [table("twice")], [table("twice")], settings=settings)
    assert cli("dedup", run, "-o", out, endpoint)[0] == 0
    assert [found.copies for found in read_corpus(out, settings=settings)] == [2]
    assert "Wrote    1 table\n" in cli("export", out, "-o", tmp_path / "csv", endpoint)[1]
    assert cli("report", out, "-o", tmp_path / "report.html", endpoint)[0] == 0
    assert "2 copies" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.slow
def test_planted_duplicates_are_found_and_look_alikes_are_not(spark, cli, tmp_path):
    grids = [ledger(range(100 * size, 101 * size)) for size in range(6, 60)]
    tables = [table("", cells, row_roles=["H", *"D" * (len(cells) - 1)]) for cells in grids]
    corpus = planted.plant(write_corpus(tmp_path / "run", tables), tmp_path / "planted")
    cli("dedup", corpus, "-o", tmp_path / "out", "--near")
    _, merged, _ = planted.outcome(corpus, tmp_path / "out")
    assert {change: count for (change, _), count in merged.items()} == {
        **dict.fromkeys(planted.DUPLICATES, len(grids)),
        **dict.fromkeys(planted.LOOK_ALIKES, 0),
    }
