import errno
import json
import random
from contextlib import contextmanager

import pytest

from tablejob import Settings, UsageError
from tablejob.errors import JobStopped
from tablejob.output.store import LocalStore
from tablejob.work.guard import Guard
from tablejob.work.task import Outcome, commit_task
from tests.building import (
    SerialEngine,
    archive,
    metrics_in,
    results_in,
    rows_in,
    run_extract,
)


class Killed(BaseException):
    pass


class FailingStore(LocalStore):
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


class InProcessEngine(SerialEngine):
    def __init__(self, store):
        super().__init__()
        self.store = store

    def run(self, tasks, store, settings, tell):
        for task in tasks:
            commit_task(task, self.store, settings, Guard())
            tell(Outcome(task.unit.name))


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


def test_a_file_that_can_no_longer_be_cut_where_it_was_needs_overwrite(inputs, tmp_path):
    run_extract(inputs, tmp_path / "out", **IN_PARTS)
    (inputs / "d.warc.gz").write_bytes(archive("Teff") + (inputs / "d.warc.gz").read_bytes())
    with pytest.raises(UsageError, match=r"has changed .* --overwrite"):
        run_extract(inputs, tmp_path / "out", **IN_PARTS)


@pytest.mark.parametrize("files", range(8))
def test_a_run_killed_before_any_of_its_files_is_finished_by_the_next(inputs, tmp_path, files):
    output = tmp_path / "out"
    with pytest.raises(Killed):
        run_extract(
            inputs, output, InProcessEngine(FailingStore(output, files, Killed())), **IN_PARTS
        )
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
        commit_task(task, LocalStore(tmp_path), Settings(**IN_PARTS), Guard())
    assert (
        rows_in(tmp_path),
        rows_in(tmp_path, "errors"),
        len(rows_in(tmp_path, "inputs")),
    ) == before


def test_a_full_disk_stops_the_job_in_one_sentence_and_leaves_it_resumable(inputs, tmp_path):
    output = tmp_path / "out"
    full = FailingStore(output, 3, OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(JobStopped, match=r"No space left on device; .* same command"):
        run_extract(inputs, output, InProcessEngine(full), **IN_PARTS)
    assert list(output.rglob("*.tmp")) == []
    assert run_extract(inputs, output, **IN_PARTS)["counts"]["genuine_tables"] == 204


def test_other_settings_need_overwrite_which_spares_the_files_of_others(inputs, tmp_path):
    output = tmp_path / "out"
    run_extract(inputs, output, **IN_PARTS)
    (output / "notes.txt").write_text("mine")
    with pytest.raises(UsageError, match=r"with keep = 'genuine', not 'all'; give --overwrite"):
        run_extract(inputs, output, keep="all", **IN_PARTS)
    assert (
        run_extract(inputs / "c.warc.gz", output, overwrite=True, keep="all")["counts"]["inputs"]
        == 1
    )
    assert (len(rows_in(output)), rows_in(output, "errors")) == (1, [])
    assert (output / "notes.txt").read_text() == "mine"


def test_another_model_needs_overwrite(inputs, tmp_path):
    metrics = run_extract(inputs / "a.warc.gz", tmp_path)
    metrics["models"] = dict.fromkeys(metrics["models"], "0")
    (tmp_path / "metrics.json").write_text(json.dumps(metrics))
    with pytest.raises(UsageError, match=r"with another \w+ model"):
        run_extract(inputs / "a.warc.gz", tmp_path)


@pytest.mark.parametrize("file", ["tables/mine.csv", "metrics.json"])
def test_not_even_overwrite_touches_a_folder_that_is_not_ours(inputs, tmp_path, file):
    (tmp_path / "tables").mkdir()
    (tmp_path / file).write_text("[]")
    with pytest.raises(UsageError, match="is no output of tablejob"):
        run_extract(inputs, tmp_path, overwrite=True)
    assert (tmp_path / file).read_text() == "[]"


def test_an_output_of_a_later_format_is_refused(inputs, tmp_path):
    metrics = run_extract(inputs / "a.warc.gz", tmp_path)
    (tmp_path / "metrics.json").write_text(json.dumps({**metrics, "format_version": 99}))
    with pytest.raises(UsageError, match="format version 99"):
        run_extract(inputs / "a.warc.gz", tmp_path)


def test_an_output_inside_the_input_folder_is_no_input(inputs):
    run_extract(inputs, inputs / "out", **IN_PARTS)
    counts = run_extract(inputs, inputs / "out", **IN_PARTS)["counts"]
    assert (counts["inputs"], counts["skipped_files"]) == (4, 0)


def test_tasks_that_write_where_the_driver_cannot_see_stop_the_job(inputs, tmp_path):
    elsewhere = InProcessEngine(LocalStore(tmp_path / "another-machine"))
    with pytest.raises(JobStopped, match="a file system that all machines share"):
        run_extract(inputs / "a.warc.gz", tmp_path / "out", elsewhere)
