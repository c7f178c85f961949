"""Exports for training: Parquet and JSON Lines with their card, draws and splits."""

import json
from collections import Counter
from datetime import UTC, datetime

import pyarrow.parquet as pq
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tablejob import read_corpus
from tablejob.corpus.export import choosing, exporting
from tablejob.corpus.export.choosing import Choice
from tablejob.corpus.export.shards import plan_shards
from tablejob.corpus.export.splits import Splits, registered_domain
from tablejob.output.schema import TABLES
from tests.building import SAMPLE, rows_in, run_extract
from tests.corpus.corpora import table, write_corpus


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    run_extract(SAMPLE, folder := tmp_path_factory.mktemp("demo"), keep="all")
    return folder


@pytest.fixture
def exported(cli, tmp_path):
    """The rows of an export, by the name of their split."""

    def rows(run, *flags, form="jsonl"):
        out = tmp_path / "out"
        assert cli("export", run, "-o", out, "--overwrite", "--format", form, *flags)[0] == 0
        found = {}
        for file in sorted(out.rglob(f"*.{form}")):
            of_split = found.setdefault(file.stem.partition("-")[0], [])
            if form == "parquet":
                of_split += pq.read_table(file).to_pylist()
            else:
                of_split += map(json.loads, file.read_bytes().splitlines())
        return found

    return rows


def titles(rows):
    return [row["page_title"] for row in rows]


def test_parquet_has_the_columns_without_html_and_with_markdown(exported, demo, tmp_path):
    rows = exported(demo, "--keep", "all", form="parquet")["train"]
    assert sorted(str(p.relative_to(tmp_path / "out")) for p in (tmp_path / "out").rglob("*")) == [
        *("README.md", "data", "data/train-00000-of-00001.parquet", "export.json")
    ]
    markdown = [row.pop("markdown") for row in rows]
    assert rows == [{k: v for k, v in row.items() if k != "html"} for row in rows_in(demo)]
    assert markdown == [each.tidy.to_markdown() for each in read_corpus(demo, keep="all")]
    assert json.loads((tmp_path / "out/export.json").read_text())["format_version"] == 2


def test_tidy_lines_hold_the_tidy_view_in_place_of_the_grid(exported, demo):
    rows = exported(demo, "--tidy")["tables"]
    assert [row["tidy"] for row in rows] == [row["tidy"] for row in rows_in(demo) if row["genuine"]]
    assert "url" in rows[0] and not {"cells", "html", "spans"} & rows[0].keys()


@pytest.mark.parametrize("form", ["jsonl", "parquet"])
def test_columns_are_those_asked_for_in_their_order(exported, demo, form):
    (rows,) = exported(demo, "--columns", "markdown, html", "--columns", "url", form=form).values()
    assert list(rows[0]) == ["markdown", "html", "url"] and all(rows[0].values())


@pytest.mark.parametrize("form", ["jsonl", "parquet"])
def test_hugging_face_loads_a_set_that_starts_with_nulls_and_whole_seconds(
    exported, demo, tmp_path, form
):
    import datasets

    noon = datetime(2025, 3, 4, 12, tzinfo=UTC)
    late = {"license": "https://farm.example/terms", "published_at": noon}
    tables = [
        *(table(f"{n}", host=f"{n}.example", fetched_at=noon) for n in range(10)),
        table("late", host="3.example", fetched_at=noon.replace(microsecond=5), **late),
        *read_corpus(demo),
    ]
    run = write_corpus(tmp_path / "run", tables)
    rows = exported(run, "--split", "train=1,test=1,none=0.0001", form=form)
    small_chunks = {"chunksize": 2000} if form == "jsonl" else {}
    loaded = datasets.load_dataset(str(tmp_path / "out"), cache_dir=tmp_path / "hf", **small_chunks)
    assert {name: titles(split) for name, split in loaded.items()} == {
        name: titles(rows[name]) for name in ("train", "test")
    }
    back = {row["table_id"]: row for split in loaded.values() for row in split}
    for name in ("fetched_at", "published_at", "license", "cells", "tidy"):
        stored = {row["table_id"]: row[name] for row in rows_in(run)}
        assert {key: row[name] for key, row in back.items()} == stored


def test_moments_have_one_spelling(exported, tmp_path):
    moments = [datetime(2025, 3, 4, 12, 0, 0, micro, tzinfo=UTC) for micro in (0, 250)]
    run = write_corpus(tmp_path / "run", [table("", fetched_at=each) for each in moments])
    assert [row["fetched_at"] for row in exported(run)["tables"]] == [
        "2025-03-04T12:00:00.000000+00:00",
        "2025-03-04T12:00:00.000250+00:00",
    ]


def test_the_card_tells_sources_settings_filters_counts_and_licences(exported, demo, tmp_path):
    count = len(exported(demo, "--min-rows", 4, "--sample", 99, form="parquet")["train"])
    card = (tmp_path / "out/README.md").read_text("utf-8")
    for told in ("sample.warc.gz`", "| `detector` | `learned` |", "| `min_rows` | `4` |"):
        assert told in card
    assert f"| train | {count} |" in card and "| none declared |" in card
    assert "not deduplicated" in card


def test_text_from_the_web_stays_text_in_the_card(exported, tmp_path):
    attack = "`|\n---\n<img src=x> [a](javascript:b) \u202e"
    hostile = table("a", license=attack, language=attack, kind=attack)
    exported(write_corpus(tmp_path / "run", [hostile]), "--license", "<img", form="parquet")
    _, header, text = (tmp_path / "out/README.md").read_text("utf-8").split("---\n")
    assert yaml.safe_load(header)["configs"][0]["data_files"][0]["split"] == "train"
    assert text.count("| `%60%7C%0A---%0A%3Cimg src=x%3E [a](javascript:b) %E2%80%AE` | 1 |") == 3
    assert "<img" not in text


def test_a_readme_that_no_export_wrote_is_never_replaced(cli, demo, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert cli("export", demo, "-o", tmp_path, "--format", "jsonl")[0] == 0
    status, _, complaint = cli("export", demo, "-o", tmp_path, "--format", "parquet", "--overwrite")
    assert status == 2 and "README.md that no export wrote" in complaint
    assert cli("export", demo, "-o", tmp_path, "--overwrite")[0] == 0
    assert (tmp_path / "README.md").read_text() == "mine"


def test_shards_that_no_export_wrote_are_never_replaced(cli, demo, tmp_path):
    (mine := tmp_path / "data" / "train-00000-of-00001.parquet").parent.mkdir()
    mine.write_text("mine")
    statuses = [
        cli("export", demo, "-o", tmp_path, "--overwrite", "--format", form)[0]
        for form in ("parquet", "csv", "jsonl", "parquet")
    ]
    assert statuses == [2, 0, 0, 2] and mine.read_text() == "mine"


def test_a_file_that_is_replaced_between_the_passes_stops_the_export(cli, tmp_path, monkeypatch):
    def plan_after_a_change(*arguments):
        write_corpus(run, [table("after")])
        return plan_shards(*arguments)

    run = write_corpus(tmp_path / "run", [table("before")])
    monkeypatch.setattr(exporting, "plan_shards", plan_after_a_change)
    status, _, complaint = cli("export", run, "-o", tmp_path / "out")
    assert status == 1 and "0000.parquet changed while it was read" in complaint
    assert json.loads((tmp_path / "out/export.json").read_text())["finished"] is False


def test_overwrite_leaves_no_shard_and_no_card_of_the_earlier_export(exported, demo, tmp_path):
    exported(demo, "--split", "a=1,b=1", form="parquet")
    exported(demo)
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"export.json", "tables.jsonl"}


def test_an_export_of_nothing_still_has_its_columns(exported, demo, tmp_path):
    assert exported(demo, "--min-rows", 999, "--max-per-host", 1, form="parquet") == {"train": []}
    schema = pq.read_schema(tmp_path / "out/data/train-00000-of-00001.parquet")
    assert set(schema.names) == {*TABLES.names, "markdown"} - {"html"}


def test_a_large_split_is_cut_into_numbered_shards(exported, demo, tmp_path, monkeypatch):
    whole = exported(demo, form="parquet")
    monkeypatch.setattr(exporting, "_PARQUET_SHARD_BYTES", 4000)
    assert exported(demo, form="parquet") == whole
    names = sorted(path.name for path in (tmp_path / "out/data").iterdir())
    assert len(names) > 1
    assert names == [f"train-{n:05}-of-{len(names):05}.parquet" for n in range(len(names))]


@given(st.lists(st.tuples(st.integers(1, 40), st.integers(1, 9)), min_size=1), st.integers(1, 400))
def test_shards_hold_each_row_once_and_are_of_like_size(files, size):
    choices = [Choice(at, "train", n, n * each, b"") for at, (n, each) in enumerate(files)]
    shards = plan_shards(range(len(files)), choices, size)
    rows = [
        [
            (file, row)
            for file, choice, part in shard.stretches
            for row in range(choice.tables)[part]
        ]
        for shard in shards
    ]
    flat = [row for of_shard in rows for row in of_shard]
    assert flat == [(at, row) for at, (n, _) in enumerate(files) for row in range(n)]
    assert [flat[shard.first] for shard in shards] == [of_shard[0] for of_shard in rows]
    assert all(sum(files[file][1] for file, _ in of_shard) < size + 9 for of_shard in rows)


def test_draws_depend_on_the_seed_and_not_on_the_order_of_files(exported, tmp_path, monkeypatch):
    monkeypatch.setattr(choosing, "_KEYS_AT_ONCE", 10)
    tables = [table(f"{n}", host=f"{n % 4}.example") for n in range(80)]
    one = write_corpus(tmp_path / "one", tables)
    many = write_corpus(tmp_path / "many", *(tables[at::8] for at in range(8)))
    first, again, other = (
        set(titles(exported(run, "--max-per-host", 6, "--sample", 9, "--seed", seed)["tables"]))
        for run, seed in ((one, 1), (many, 1), (one, 2))
    )
    assert len(first) == 9 and first == again != other


def test_a_host_gives_at_most_so_many_and_then_no_more_to_a_sample_than_others(exported, tmp_path):
    hosts = ["big.example"] * 600 + [f"{n % 9}.example" for n in range(90)] + [None] * 20
    run = write_corpus(tmp_path / "run", [table(f"{n}", host=h) for n, h in enumerate(hosts)])
    capped, sampled = (
        Counter(row["host"] for row in exported(run, "--max-per-host", 10, *more)["tables"])
        for more in ((), ("--sample", 20))
    )
    assert capped == {**dict.fromkeys(hosts, 10), None: 20}
    assert sampled.total() == 20 and sampled["big.example"] < 6


@pytest.mark.parametrize(
    ("host", "domain"),
    [
        ("shop.farm.example", "farm.example"),
        ("WWW.Farm.co.uk.", "farm.co.uk"),
        ("a.b.city.kobe.jp", "city.kobe.jp"),
        ("www.bücher.de", "xn--bcher-kva.de"),
        ("ann.github.io", "github.io"),
        ("192.0.2.7", "192.0.2.7"),
        ("localhost", "localhost"),
    ],
)
def test_a_site_is_a_registered_domain(host, domain):
    assert registered_domain(host) == domain


def test_sites_fall_by_the_weights_and_always_on_the_same_side():
    sites = [f"site{n}.example" for n in range(5000)]
    sides = Splits.of("train=80,validation=10,test=10").sides(sites)
    assert sides == Splits.of(" test = 0.1, train=.8,validation=0.1").sides(sites)
    shares = {name: count / len(sites) for name, count in Counter(sides).items()}
    assert shares == pytest.approx({"train": 0.8, "validation": 0.1, "test": 0.1}, abs=0.02)
    # Users rely on these from month to month, and so from version to version.
    assert [n for n in range(40) if sides[n] == "test"] == [1, 14, 15, 16, 19, 26]


def test_no_site_is_in_two_splits_nor_moves_next_month(exported, cli, tmp_path):
    def sides(month, *flags):
        hosts = (f"{sub}site{n}.co.uk" for n in range(30) for sub in ("", f"{month}."))
        run = write_corpus(tmp_path / month, [table(f"{month}{h}", host=h) for h in hosts])
        rows = exported(run, "--split", "train=2,test=1", *flags)
        return {split: {registered_domain(row["host"]) for row in rows[split]} for split in rows}

    may = sides("may")
    assert may == sides("june", "--seed", 7)
    assert len(may["train"] | may["test"]) == 30 and not may["train"] & may["test"]


def test_a_split_warns_of_duplicates_and_of_an_empty_side(cli, demo, tmp_path):
    _, said, warnings = cli("export", demo, "-o", tmp_path, "--split", "train=99999,test=1")
    assert " train, 0 test\n" in said
    assert "was not deduplicated" in warnings and "No site fell into the split test" in warnings


@pytest.mark.parametrize("form", ["csv", "parquet"])
def test_a_store_gets_the_files_that_a_disk_gets(cli, demo, bucket, s3_endpoint, tmp_path, form):
    flags = ("--split", "a=1,b=1", "--overwrite", "--set", f"s3_endpoint={s3_endpoint}")
    cli("export", demo, "-o", f"s3://{bucket.name}/set", *flags, "--format", "jsonl")
    for output in (tmp_path, f"s3://{bucket.name}/set"):
        assert cli("export", demo, "-o", output, *flags, "--format", form)[0] == 0
    assert {it.key: it.get()["Body"].read() for it in bucket.objects.all()} == {
        f"set/{path.relative_to(tmp_path)}": path.read_bytes() for path in tmp_path.rglob("*.*")
    }
