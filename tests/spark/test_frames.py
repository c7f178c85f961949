import pytest

import tablejob.spark as tj
from tablejob import Table
from tests.building import SAMPLE, archive, harvest, page


@pytest.fixture
def cut(tmp_path):
    (tmp_path / "cut.warc.gz").write_bytes(archive("Rye", "Oats")[:-30])
    return tmp_path / "cut.warc.gz"


def test_pages_come_decoded_and_damage_is_a_row_of_its_own(spark, cut):
    rows = tj.read_pages(spark, [SAMPLE, cut]).collect()
    assert sum(row.html is not None for row in rows) == 9
    assert any("Октябрь" in (row.html or "") for row in rows)
    assert [(row.source, row.error.reason) for row in rows if row.error] == [(str(cut), "cut-off")]


def test_the_warc_data_source_gives_the_same_pages_and_takes_settings(spark, cut):
    tj.register(spark)
    loaded = spark.read.format("warc").load([str(SAMPLE), str(cut)])
    assert sorted(loaded.collect(), key=str) == sorted(
        tj.read_pages(spark, [SAMPLE, cut]).collect(), key=str
    )
    small = spark.read.format("warc").option("max_document_bytes", 400).load(str(SAMPLE))
    assert small.where("error.reason = 'too-large'").count() == 7


def test_the_staged_plan_can_be_written_by_hand(spark, cut):
    leaves = tj.leaf_tables(tj.read_pages(spark, [SAMPLE, cut]))
    genuine = leaves.where((tj.row_ratio("html") > 1) & tj.simple_matching("html"))
    assert (leaves.where("error is null").count(), genuine.count()) == (13, 10)
    assert leaves.where("error is not null").count() == 1


def test_any_column_of_html_can_be_the_pages(spark):
    pages = [(page(), 1), (None, 2), ("<table><td>" * 300, 3)]
    frame = spark.createDataFrame(pages, "html string, other int")
    good, refused = tj.page_tables(frame, detector="rl").collect()
    assert (Table.from_row(good).cells, good.detector) == (harvest(), "rl")
    assert refused.error.reason == "too-deep"


def test_spark_does_not_take_the_pages_for_small_enough_to_broadcast(spark, capsys):
    pages = tj.read_pages(spark, SAMPLE)
    pages.join(pages.selectExpr("url", "html as again"), "url").explain()
    plan = capsys.readouterr().out
    assert ("Join" in plan, "Broadcast" in plan) == (True, False)
