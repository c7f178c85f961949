"""What a cluster asks of a driver."""

import re
from contextlib import nullcontext

import pytest

from tablejob import Settings
from tablejob.cli import tablejob
from tablejob.spark import session
from tablejob.work.run import extract
from tests.building import SAMPLE, InProcessEngine, run_extract


def test_a_second_attempt_of_the_driver_resumes_and_the_next_application_overwrites(tmp_path):
    def tasks_of(application):
        engine = InProcessEngine()
        how = {"overwrite": True, "application": application}
        extract([str(SAMPLE)], str(tmp_path), Settings(), lambda: nullcontext(engine), **how)
        return len(engine.tasks)

    run_extract(SAMPLE, tmp_path, InProcessEngine(), detector="rl")
    assert [tasks_of(each) for each in ("app-1", "app-1", "app-2", None, None)] == [1, 0, 1, 1, 1]


@pytest.mark.parametrize(("name", "status"), [(SAMPLE, 0), ("absent.warc.gz", 2)])
def test_under_spark_submit_spark_starts_before_the_planning_even_with_nothing_to_do(
    spark, cli, tmp_path, monkeypatch, name, status
):
    run_extract(SAMPLE, tmp_path, InProcessEngine())
    started, start = [], session.spark_session
    monkeypatch.setattr(session, "spark_session", lambda *how: started.append(how) or start(*how))
    monkeypatch.setenv("PYSPARK_GATEWAY_PORT", "9")
    assert (cli("extract", name, "-o", tmp_path)[0], len(started)) == (status, 1)


@pytest.mark.parametrize("command", tablejob.list_commands(None))
def test_the_help_points_to_nothing_that_an_installed_package_lacks(cli, command):
    assert not re.search(r"\b(?:conf|docs|jobs|sample|shared)/", cli(command, "--help")[1])
