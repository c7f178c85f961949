import importlib
import sys

from tablejob.output.plans import Unit
from tablejob.storage.opening import Input
from tablejob.work import progress
from tablejob.work.task import TaskOutcome
from tablejob.work.units import Task
from tests.processes import wait_until

A, B, C = (Input(name, name) for name in "abc")
TASKS = [
    Task(Unit(("a", "b")), (A, B)),
    Task(Unit(("c",), 0, 9), (C,)),
    Task(Unit(("c",), 9), (C,)),
]


def shown(capsys):
    meter, seen = progress.Progress(quiet=False), []
    with meter.showing(TASKS):
        for task in (TASKS[0], TASKS[0], TASKS[1]):
            meter.tell(TaskOutcome(task.unit.name, pages=500, genuine_tables=600))
        wait_until(lambda: seen.append(capsys.readouterr().err) or "1,200 tables" in "".join(seen))
    return "".join(seen)


def test_a_log_gets_whole_lines_in_which_no_task_counts_twice(capsys, monkeypatch):
    monkeypatch.setattr(progress, "LOG_SECONDS", 0.01)
    importlib.import_module("ipykernel")  # which alone does not make a notebook
    text = shown(capsys)
    assert "\r" not in text
    assert all(word in text for word in ("2 of 3 inputs", "pages/s", "left"))


def test_a_terminal_gets_a_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "\r 83% |" in shown(capsys)
