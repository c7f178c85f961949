import pytest

from tablejob import Settings, UsageError
from tablejob.spark.staged import score
from tests.building import SAMPLE, archive, metrics_in, page, rows_in, run_extract

COUNTS = ("inputs_done", "inputs_damaged", "pages", "leaf_tables", "genuine_tables", "errors")


def staged(inputs, output, **changes):
    score([str(name) for name in inputs], str(output), Settings(**changes), overwrite=False)


def assert_same(first, second, but=()):
    tables = [[{**row, **dict.fromkeys(but)} for row in rows_in(each)] for each in (first, second)]
    assert tables[0] == tables[1] != []
    assert rows_in(first, "errors") == rows_in(second, "errors")
    one, other = metrics_in(first), metrics_in(second)
    assert [one["counts"][name] for name in COUNTS] == [other["counts"][name] for name in COUNTS]
    assert one["rejections"] == other["rejections"]


@pytest.fixture
def inputs(tmp_path):
    (tmp_path / "cut.warc.gz").write_bytes(archive("Rye", "Oats")[:-30])
    (tmp_path / "loose.html").write_bytes(page("Рожь, озимая и яровая").encode("cp1251"))
    return [SAMPLE, tmp_path / "cut.warc.gz", tmp_path / "loose.html"]


@pytest.mark.parametrize(
    "changes", [{}, {"detector": "rl+cs+dg"}, {"detector": "rl+cs+dg", "keep": "all"}], ids=str
)
def test_both_plans_give_the_same_tables(spark, inputs, tmp_path, changes):
    run_extract(inputs, tmp_path / "fused", **changes)
    staged(inputs, tmp_path / "staged", **changes)
    assert_same(tmp_path / "staged", tmp_path / "fused")


@pytest.mark.slow
@pytest.mark.corpus
def test_both_plans_give_the_same_tables_of_real_pages(spark, data, tmp_path):
    inputs = [data / "commoncrawl" / "*.warc*", data / "web" / "part-0.warc.gz"]
    run_extract(inputs, tmp_path / "fused", detector="rl+cs+dg")
    staged(inputs, tmp_path / "staged", detector="rl+cs+dg")
    assert_same(tmp_path / "staged", tmp_path / "fused")


def test_an_earlier_run_is_scored_again_without_its_archives(spark, inputs, tmp_path):
    other = {"detector": "cs+dg", "max_row_distance": 0.1}
    run_extract(inputs, tmp_path / "earlier", detector="rl", min_row_ratio=3.5, keep="all")
    run_extract(inputs, tmp_path / "direct", **other)
    inputs[1].unlink()
    staged([tmp_path / "earlier"], tmp_path / "again", **other)
    # A title may come from the lines before a table, whose breaks are not stored.
    assert_same(tmp_path / "again", tmp_path / "direct", but=["title"])


def test_a_run_that_dropped_its_rejected_tables_cannot_be_scored_again(tmp_path):
    run_extract(SAMPLE, tmp_path / "earlier")
    with pytest.raises(UsageError, match="--keep all"):
        staged([tmp_path / "earlier"], tmp_path / "again")
