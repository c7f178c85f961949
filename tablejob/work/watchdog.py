"""Run work in a long-lived child process, and do it again without whatever hangs or kills that.

A signal does not interrupt Lexbor and a crash takes the whole process, so no `try` can guard a
page. The child publishes what it is on (guard.py); there is no traffic for each page.
"""

import atexit
import mmap
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from typing import IO, Any, TypeVar

import psutil

from tablejob.errors import Refused
from tablejob.work.guard import KEY, MEMORY, MILLISECONDS, SHARED_BYTES, LostAttempt

T = TypeVar("T")

_LOOK_SECONDS = 0.1
# A limit counts CPU time. Work that hangs without using any is ended at so many times the limit.
_WALL_CLOCK_FACTOR = 30
# One death may be a kill from outside, which must not cost an innocent page.
_DEATHS_TO_CONDEMN = 2
_DEATHS_TO_GIVE_UP = 4
_ENVIRONMENT = {
    # Keep the memory of one page for the next, rather than fault it in anew each time.
    "MALLOC_MMAP_THRESHOLD_": str(16 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
    # Huge pages, where Linux grants them on request: a tenth faster in a virtual machine.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=8388608",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    # A task has one core.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}

_idle = threading.local()


class _Lost(Exception):
    """The child died (`verdict` is None), or was past a limit."""

    def __init__(self, key: int, verdict: Refused | None = None) -> None:
        self.key, self.verdict = key, verdict


def run_watched(function: Callable[..., T], *arguments: object) -> T:
    """Call `function(*arguments, guard)` in the child, as often as it takes to get through."""
    condemned: dict[int, Refused] = {}
    deaths: Counter[int] = Counter()
    attempts: list[LostAttempt] = []
    child = _take_child()
    while True:
        try:
            result, error = child.call((function, arguments, condemned, attempts))
        except _Lost as lost:
            attempts.append(LostAttempt(lost.key, *child.spent()))
            ending = child.end()
            deaths[lost.key] += 1
            if deaths[lost.key] >= _DEATHS_TO_GIVE_UP:
                child.scratch.close()
                raise RuntimeError(f"The worker process keeps ending ({ending}).") from None
            if lost.key and (lost.verdict or deaths[lost.key] >= _DEATHS_TO_CONDEMN):
                crash = Refused("crash", f"Reading it ended the process twice ({ending}).")
                condemned[lost.key] = lost.verdict or crash
            child = _Child(child.scratch)
            continue
        except BaseException:
            child.end()
            child.scratch.close()
            raise
        child.scratch.truncate(0)
        _idle.child = child
        if error:
            raise error
        return result  # type: ignore[no-any-return]


def _take_child() -> "_Child":
    child: _Child | None = vars(_idle).pop("child", None)
    if child and child.parent == os.getpid():
        return child
    scratch = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
    atexit.register(scratch.close)
    return _Child(scratch)


class _Child:
    def __init__(self, scratch: IO[bytes]) -> None:
        self.parent, self.scratch = os.getpid(), scratch
        self._called_at = self._cpu_at_call = self._cpu_last_seen = 0.0
        self._connection, theirs = Pipe()
        with theirs, tempfile.TemporaryFile() as shared:
            shared.truncate(SHARED_BYTES)
            self._words = memoryview(mmap.mmap(shared.fileno(), SHARED_BYTES)).cast("q")
            files = (theirs.fileno(), shared.fileno(), scratch.fileno())
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "tablejob.work.child", *map(str, files)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=files,
                # The parent's path holds whatever Spark shipped.
                env={**_ENVIRONMENT, **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            )
        self._usage = psutil.Process(self._process.pid)
        atexit.register(self.end)

    def call(self, request: object) -> Any:
        self._called_at, self._cpu_at_call = time.monotonic(), self._cpu_seconds()
        try:
            self._connection.send(request)
            self._watch()
            return self._connection.recv()
        except (EOFError, OSError):
            raise _Lost(self._words[KEY]) from None

    def spent(self) -> tuple[float, float]:
        """The seconds of the last call, on the clock and on the CPU."""
        return time.monotonic() - self._called_at, self._cpu_seconds() - self._cpu_at_call

    def end(self) -> str:
        """Stop the child, and say how it ended."""
        atexit.unregister(self.end)
        self._process.kill()
        self._process.communicate()
        self._connection.close()
        status = self._process.returncode
        return signal.Signals(-status).name if status < 0 else f"exit status {status}"

    def _cpu_seconds(self) -> float:
        with suppress(psutil.Error):  # it has just died
            self._cpu_last_seen = sum(self._usage.cpu_times()[:2])
        return self._cpu_last_seen

    def _memory(self) -> int:
        with suppress(psutil.Error):
            return self._usage.memory_info().rss
        return 0

    def _watch(self) -> None:
        watched, waited, cpu_before, then = 0, 0.0, 0.0, time.monotonic()
        while not self._connection.poll(_LOOK_SECONDS):
            key, now = self._words[KEY], time.monotonic()
            seconds, memory = self._words[MILLISECONDS] / 1000, self._words[MEMORY]
            if not key or not key == watched == self._words[KEY]:
                watched, waited, cpu_before, then = key, 0.0, self._cpu_seconds(), now
                continue
            # A long gap between two looks is a paused machine, not a slow page.
            waited, then = waited + min(now - then, 1.0), now
            spent = max(self._cpu_seconds() - cpu_before, waited / _WALL_CLOCK_FACTOR)
            if seconds and spent > seconds:
                raise _Lost(key, Refused("too-slow", f"It took more than {seconds:g} s."))
            if memory and self._memory() > memory:
                raise _Lost(key, Refused("too-much-memory", f"It took over {memory:,} bytes."))
