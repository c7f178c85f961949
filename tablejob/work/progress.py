"""Show how far a run is: a bar on a terminal, and a line now and then in a log."""

import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from tqdm import tqdm

from tablejob.work.task import TaskOutcome
from tablejob.work.units import Task

LOG_SECONDS = 30.0
_BAR_SECONDS = 0.5


class Progress:
    def __init__(self, quiet: bool) -> None:
        self.pages = 0
        self._quiet = quiet
        self._tables = 0
        self._shares: dict[str, float] = {}
        self._done = self._total = 0.0
        self._started = time.monotonic()

    def tell(self, outcome: TaskOutcome) -> None:
        if not outcome.stopped and outcome.unit in self._shares:  # a task may be told of twice
            self._done += self._shares.pop(outcome.unit)
            self.pages += outcome.pages
            self._tables += outcome.genuine_tables

    @contextmanager
    def showing(self, tasks: Sequence[Task]) -> Iterator[None]:
        parts = Counter(item.source for task in tasks for item in task.inputs)
        self._shares = {t.unit.name: sum(1 / parts[i.source] for i in t.inputs) for t in tasks}
        self._total, self._started = len(parts), time.monotonic()
        if self._quiet:
            yield
            return
        ended = threading.Event()
        can_redraw = sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel")
        painter = threading.Thread(target=self._bar if can_redraw else self._log, args=[ended])
        painter.start()
        try:
            yield
        finally:
            ended.set()
            painter.join()

    def line(self) -> str:
        seconds = max(time.monotonic() - self._started, 1e-3)
        text = (
            f"{int(self._done + 1e-6):,} of {int(self._total):,} inputs, "
            f"{self.pages / seconds:,.0f} pages/s, {self._tables:,} tables"
        )
        if not self._done:
            return text
        left = max(round(seconds * (self._total - self._done) / self._done), 0)
        return f"{text}, {timedelta(seconds=left)} left"

    def _bar(self, ended: threading.Event) -> None:
        layout = "{percentage:3.0f}% |{bar}| {desc}"
        with tqdm(desc=self.line(), total=self._total, bar_format=layout, leave=False) as bar:
            while not ended.wait(_BAR_SECONDS):
                bar.n = min(self._done, self._total)
                bar.set_description_str(self.line())

    def _log(self, ended: threading.Event) -> None:
        while True:
            print(time.strftime("%Y-%m-%d %H:%M:%S"), self.line(), file=sys.stderr, flush=True)
            if ended.wait(LOG_SECONDS):
                return
