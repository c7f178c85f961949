import pytest

from tablejob import UsageError
from tablejob.spark import extract
from tests.building import archive, metrics_in, results_in, run_extract


def test_the_job_runs_in_the_callers_session_and_leaves_it_as_it_was(spark, tmp_path, capsys):
    def state():
        return spark.sql("set").collect(), spark.sparkContext.getJobTags(), spark.range(3).count()

    crawl, before = tmp_path / "a.warc.gz", state()
    crawl.write_bytes(archive("Rye", "Oats"))
    metrics = extract(spark, crawl, tmp_path / "out", keep="all")
    assert "of 1 inputs" in capsys.readouterr().err
    assert (metrics, state()) == (metrics_in(tmp_path / "out"), before)
    run_extract(crawl, tmp_path / "plain", keep="all")
    assert results_in(tmp_path / "out") == results_in(tmp_path / "plain")
    with pytest.raises(UsageError, match="keep"):
        extract(spark, crawl, tmp_path / "out")
    assert extract(spark, [crawl], tmp_path / "out", overwrite=True, quiet=True)["finished"]
    assert capsys.readouterr().err == ""
