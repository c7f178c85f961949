"""Real processes: start them, wait for them, end them."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

TABLEJOB = [sys.executable, "-m", "tablejob"]
_PROXIES = {
    name: os.environ.get(name)
    for word in ("http_proxy", "https_proxy", "no_proxy")
    for name in (word, word.upper())
}
# As they were before conftest.py closed the way out; only pip gets them back. They are noted in
# the environment, since pytest's workers start after it was closed.
MACHINE_PROXIES = json.loads(os.environ.setdefault("TESTS_MACHINE_PROXIES", json.dumps(_PROXIES)))


def wait_until(condition, seconds=180):
    """The limit only keeps a broken test from hanging; it is no measure of speed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def installed(path):
    """A program of those that .ci/environments installs. CI must not pass without it."""
    program = Path(__file__).parents[1] / ".venv" / "others" / path
    if not program.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run .ci/environments first")
    return program


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port, process, log):
    def is_open():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_until(is_open)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def descendants(process, word=""):
    """Those whose command line holds `word`."""
    found = []
    with suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.Error):
                found += [child] if word in " ".join(child.cmdline()) else []
    return found


def environment(**changes):
    """This process's environment; a change to None removes a variable."""
    return {
        key: str(value) for key, value in {**os.environ, **changes}.items() if value is not None
    }


@contextmanager
def running(command, log, **changes):
    with log.open("ab") as file:
        arguments = list(map(str, command))
        process = subprocess.Popen(
            arguments, stdout=file, stderr=file, env=environment(**changes), cwd=log.parent
        )
    try:
        yield process
    finally:
        for each in [*descendants(process), process]:
            with suppress(psutil.Error):
                each.kill()
        process.wait()
