import errno
import json
import random
import re
import shutil
from contextlib import contextmanager

import pytest

from tablejob import Settings, UsageError
from tablejob.errors import JobStopped
from tablejob.storage.disk import DiskStore
from tablejob.work.guard import Guard
from tablejob.work.task import commit_task
from tests.building import (
    InProcessEngine,
    SerialEngine,
    archive,
    metrics_in,
    result_of,
    results_in,
    rows_in,
    run_extract,
)


class Killed(BaseException):
    pass


class FailingStore(DiskStore):
    """Fails as the file after the first `files` is about to appear."""

    def __init__(self, root, files, error):
        super().__init__(root)
        self.files, self.error = files, error

    @contextmanager
    def writing(self, name):
        with super().writing(name) as file:
            yield file
            self.files -= 1
            if self.files < 0:
                raise self.error


@pytest.fixture
def inputs(tmp_path):
    """Two tiny files that share a unit with a damaged one, and one file that is read in parts."""
    folder, chance = tmp_path / "in", random.Random(0)
    folder.mkdir()
    (folder / "a.warc.gz").write_bytes(archive("Rye", "Oats"))
    (folder / "b.warc.gz").write_bytes(archive("Spelt", "Emmer")[:-30])
    (folder / "c.warc.gz").write_bytes(archive("Millet"))
    (folder / "d.warc.gz").write_bytes(archive(*(chance.randbytes(900).hex() for _ in range(200))))
    return folder


IN_PARTS = {"unit_bytes": 120_000, "detector": "rl+cs+dg", "structure": False}


def interrupt(inputs, output, after_files, **changes):
    engine = InProcessEngine(FailingStore(output, after_files, Killed()))
    with pytest.raises(Killed):
        run_extract(inputs, output, engine, **IN_PARTS, **changes)


def read_by(engine):
    return sorted({item.source[-9] for task in engine.tasks for item in task.inputs})


def test_a_file_read_in_parts_gives_the_same_tables_and_one_row_in_inputs(inputs, tmp_path):
    engine = SerialEngine()
    run_extract(inputs, tmp_path / "parts", engine, **IN_PARTS)
    run_extract(inputs, tmp_path / "whole", **{**IN_PARTS, "unit_bytes": None})
    assert [len(task.inputs) for task in engine.tasks if not task.unit.is_part] == [3]
    assert sum(task.unit.is_part for task in engine.tasks) >= 3
    assert results_in(tmp_path / "parts") == results_in(tmp_path / "whole")
    statuses = [row["status"] for row in rows_in(tmp_path / "parts", "inputs")]
    assert statuses == ["done", "damaged", "done", "done"]


def test_a_second_run_reads_only_what_was_not_done_and_keeps_its_neighbours(inputs, tmp_path):
    run_extract(inputs, tmp_path / "out", **IN_PARTS)
    (inputs / "b.warc.gz").write_bytes(archive("Spelt", "Emmer"))
    run_extract(inputs, tmp_path / "out", engine := SerialEngine(), **IN_PARTS)
    run_extract(inputs, tmp_path / "fresh", **IN_PARTS)
    assert read_by(engine) == ["b"]
    assert results_in(tmp_path / "out") == results_in(tmp_path / "fresh")
    run_extract(inputs, tmp_path / "out", engine := SerialEngine(), **IN_PARTS)
    assert engine.tasks == []


def test_more_inputs_and_other_shards_add_to_the_corpus(inputs, tmp_path):
    run_extract(inputs, tmp_path / "out", shard="0/2", **IN_PARTS)
    run_extract(inputs / "b.warc.gz", tmp_path / "out", **IN_PARTS)
    run_extract(inputs, tmp_path / "out", engine := SerialEngine(cores=9), **IN_PARTS)
    run_extract(inputs, tmp_path / "fresh", **IN_PARTS)
    assert read_by(engine) == ["b", "d"]
    assert results_in(tmp_path / "out") == results_in(tmp_path / "fresh")


@pytest.mark.parametrize("name", ["a.warc.gz", "d.warc.gz"])
def test_a_file_that_has_grown_is_read_again(inputs, tmp_path, name):
    before = run_extract(inputs, tmp_path / "out", **IN_PARTS)["counts"]["genuine_tables"]
    with (inputs / name).open("ab") as file:
        file.write(archive("Teff"))
    run_extract(inputs, tmp_path / "out", **IN_PARTS)
    assert len(rows_in(tmp_path / "out")) == before + 1


def test_a_file_that_can_no_longer_be_cut_where_it_was_is_read_again_alone(inputs, tmp_path):
    (inputs / "b.warc.gz").unlink()
    run_extract(inputs, tmp_path / "out", **IN_PARTS)
    (inputs / "d.warc.gz").write_bytes(archive("Teff") + (inputs / "d.warc.gz").read_bytes())
    run_extract(inputs, tmp_path / "out", engine := SerialEngine(), **IN_PARTS)
    run_extract(inputs, tmp_path / "fresh", **IN_PARTS)
    assert read_by(engine) == ["d"]
    assert results_in(tmp_path / "out") == results_in(tmp_path / "fresh")


@pytest.mark.parametrize("name", ["a.warc.gz", "d.warc.gz"])
def test_a_file_that_has_become_useless_keeps_its_rows_and_is_named(inputs, tmp_path, name):
    run_extract(inputs, tmp_path / "out", **IN_PARTS)
    before = results_in(tmp_path / "out")
    (inputs / name).write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    result = result_of(inputs, tmp_path / "out", **IN_PARTS)
    assert results_in(tmp_path / "out") == before
    assert re.match("The file is no .* stays", result.setbacks[str(inputs / name)].detail)


@pytest.mark.parametrize("trouble", [500, 404, (200, b"<html><p>Back soon")], ids=str)
def test_a_worse_attempt_never_replaces_a_better_one_but_is_counted(server, tmp_path, trouble):
    server.files["/a.warc.gz"] = archive(*map(str, range(20)))[:-30]
    first = run_extract(url := f"{server.url}/a.warc.gz", tmp_path, retry_seconds=0.0)
    before = results_in(tmp_path)
    server.faults["/a.warc.gz"] = [trouble] * 5
    second = run_extract(url, tmp_path, retry_seconds=0.0)
    assert (len(before[0]), results_in(tmp_path)) == (19, before)
    assert second["counts"]["retries"] == (4 if trouble == 500 else 0)
    assert second["seconds"]["task_cpu"] > first["seconds"]["task_cpu"]


def test_without_its_work_folder_an_output_goes_on_exactly(inputs, tmp_path):
    (inputs / "b.warc.gz").unlink()
    run_extract(inputs, tmp_path / "out", **IN_PARTS)
    shutil.rmtree(tmp_path / "out" / "_work")
    (inputs / "e.warc.gz").write_bytes(archive("Teff"))
    run_extract(inputs, tmp_path / "out", engine := SerialEngine(cores=7), **IN_PARTS)
    run_extract(inputs, tmp_path / "fresh", **IN_PARTS)
    assert read_by(engine) == ["e"]
    assert results_in(tmp_path / "out") == results_in(tmp_path / "fresh")


def test_rows_that_neither_a_plan_nor_a_mark_explains_are_refused_by_name(inputs, tmp_path):
    interrupt(inputs, output := tmp_path / "out", after_files=1)
    shutil.rmtree(output / "_work")
    with pytest.raises(UsageError, match=r"no plan in _work/ tells which inputs tables/\w{24}"):
        run_extract(inputs, output, **IN_PARTS)
    assert run_extract(inputs / "c.warc.gz", output, overwrite=True)["finished"]
    assert len(rows_in(output)) == 1


@pytest.mark.parametrize("folder", ["tables", "errors", "inputs"])
@pytest.mark.parametrize("loss", ["removed", "emptied"])
def test_a_unit_that_has_lost_a_file_is_done_again(inputs, tmp_path, folder, loss):
    run_extract(inputs, output := tmp_path / "out", **IN_PARTS)
    before = results_in(output)
    for file in (output / folder).glob("?" * 24 + ".parquet"):
        file.unlink() if loss == "removed" else file.write_bytes(b"")
    run_extract(inputs, output, **IN_PARTS)
    assert results_in(output) == before
    assert len(rows_in(output, "inputs")) == 4


def test_an_output_is_unfinished_while_any_planned_input_is_unread(inputs, tmp_path):
    interrupt(inputs, output := tmp_path / "out", after_files=0, shard="0/2")
    result = result_of(inputs, output, shard="1/2", **IN_PARTS)
    assert (result.metrics["finished"], len(result.unread)) == (False, 2)
    assert run_extract(inputs, output, shard="0/2", **IN_PARTS)["finished"]


def test_a_planned_file_that_was_removed_is_missing_and_holds_nothing_up(inputs, tmp_path):
    interrupt(inputs, output := tmp_path / "out", after_files=0)
    (inputs / "a.warc.gz").unlink()
    metrics = run_extract(inputs, output, **IN_PARTS)
    assert (metrics["finished"], metrics["error_reasons"]["missing"]) == (True, 1)


def test_a_higher_limit_reads_again_only_what_it_had_refused(tmp_path):
    (tmp_path / "a.warc.gz").write_bytes(archive("Rye"))
    (tmp_path / "b.warc.gz").write_bytes(archive("Oats", "long " * 500))
    inputs, output = tmp_path / "*.gz", tmp_path / "out"
    assert run_extract(inputs, output, max_document_bytes=1000)["error_reasons"] == {"too-large": 1}
    run_extract(inputs, output, engine := SerialEngine(), max_document_bytes=1000, max_nesting=999)
    assert engine.tasks == []
    run_extract(tmp_path / "a.warc.gz", output)
    assert run_extract(inputs, output, engine)["error_reasons"] == {}
    assert (read_by(engine), len(rows_in(output))) == (["b"], 3)
    with pytest.raises(UsageError, match="may raise but not lower to 1000"):
        run_extract(inputs, output, max_document_bytes=1000)


@pytest.mark.parametrize("files", range(8))
def test_a_run_killed_before_any_of_its_files_is_finished_by_the_next(inputs, tmp_path, files):
    interrupt(inputs, output := tmp_path / "out", files)
    assert not metrics_in(output)["finished"]
    ids = [row["table_id"] for row in rows_in(output)]
    assert len(ids) == len(set(ids))
    run_extract(inputs, output, SerialEngine(cores=5), **{**IN_PARTS, "unit_bytes": 50_000})
    run_extract(inputs, tmp_path / "calm", **IN_PARTS)
    assert results_in(output) == results_in(tmp_path / "calm")


def test_a_task_that_runs_twice_adds_nothing(inputs, tmp_path):
    run_extract(inputs, tmp_path, engine := SerialEngine(), **IN_PARTS)
    before = rows_in(tmp_path), rows_in(tmp_path, "errors"), len(rows_in(tmp_path, "inputs"))
    for task in engine.tasks:
        commit_task(task, DiskStore(tmp_path), Settings(**IN_PARTS), Guard())
    assert (
        rows_in(tmp_path),
        rows_in(tmp_path, "errors"),
        len(rows_in(tmp_path, "inputs")),
    ) == before


def test_a_full_disk_stops_the_job_in_one_sentence_and_leaves_it_resumable(inputs, tmp_path):
    output = tmp_path / "out"
    full = FailingStore(output, 3, OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(
        JobStopped, match=r"out/\w+/.*parquet: No space left on device; .* same command"
    ):
        run_extract(inputs, output, InProcessEngine(full), **IN_PARTS)
    assert list(output.rglob("*.tmp")) == []
    assert run_extract(inputs, output, **IN_PARTS)["counts"]["genuine_tables"] == 204


def test_other_settings_need_overwrite(inputs, tmp_path):
    run_extract(inputs, output := tmp_path / "out", **IN_PARTS)
    with pytest.raises(UsageError, match=r"with keep = 'genuine', not 'all'; give --overwrite"):
        run_extract(inputs, output, keep="all", **IN_PARTS)
    run_extract(inputs / "c.warc.gz", output, overwrite=True, keep="all")
    assert [len(rows_in(output, name)) for name in ("tables", "inputs", "errors")] == [1, 1, 0]


def test_an_output_of_a_later_format_is_refused(inputs, tmp_path):
    metrics = run_extract(inputs / "a.warc.gz", tmp_path)
    (tmp_path / "metrics.json").write_text(json.dumps({**metrics, "format_version": 99}))
    with pytest.raises(UsageError, match="format version 99"):
        run_extract(inputs / "a.warc.gz", tmp_path)


def test_tasks_that_write_where_the_driver_cannot_see_stop_the_job(inputs, tmp_path):
    elsewhere = InProcessEngine(DiskStore(tmp_path / "another-machine"))
    with pytest.raises(JobStopped, match="a file system that all machines share"):
        run_extract(inputs / "a.warc.gz", tmp_path / "out", elsewhere)
