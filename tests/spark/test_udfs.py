import pytest

import tablejob.spark as tj
from tablejob import UsageError
from tests.building import harvest, table_html

MARKUP = {
    "data": table_html(harvest()),
    "list": table_html([["Home"], ["News"]], header=False),
    "one row": table_html([["Home", "News"]]),
    "no text": table_html([[""], [""]], header=False),
    "no table": "<p>words",
    "outer": f"<table><tr><td>{table_html(harvest())}</table>",
    "too deep": "<table><td>" * 300,
    "null": None,
}
EXPECTED = {
    "data": (3.0, 0.0, True, True),
    "list": (1.0, 0.0, True, False),
    "one row": (2.0, None, False, False),
    "no text": (0.0, 0.0, True, False),
    "no table": (0.0, None, False, False),
    "outer": (1.0, None, False, False),
    "too deep": (None, None, None, None),
    "null": (None, None, None, None),
}


@pytest.fixture
def frame(spark):
    return spark.createDataFrame(list(MARKUP.items()), "name string, html string").coalesce(1)


def by_name(frame):
    return {name: tuple(values) for name, *values in frame.collect()}


def test_the_column_udfs_score_a_tables_markup(frame):
    udfs = (tj.row_ratio, tj.row_distance, tj.simple_matching, tj.is_genuine)
    scored = frame.select("name", *(udf("html") for udf in udfs))
    assert [kind for _, kind in scored.dtypes[1:]] == ["double", "double", "boolean", "boolean"]
    assert by_name(scored) == EXPECTED


def test_the_udfs_take_settings_and_a_detectors_name(frame):
    scored = frame.select(
        "name", tj.row_ratio("html", min_text_length=5), tj.is_genuine("html", "cs+dg")
    )
    assert [by_name(scored)[name] for name in ("data", "list")] == [(1.75, True), (0.0, True)]
    with pytest.raises(UsageError, match="no detector 'best'"):
        tj.is_genuine("html", "best")


def test_the_udfs_work_in_sql(spark, frame):
    tj.register(spark)
    calls = "row_ratio(html), row_distance(html), simple_matching(html), is_genuine(html)"
    assert by_name(spark.sql(f"select name, {calls} from {{frame}}", frame=frame)) == EXPECTED
    named = spark.sql("select name from {frame} where is_genuine(html, 'rl')", frame=frame)
    assert sorted(by_name(named)) == ["data", "one row"]
