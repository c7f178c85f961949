"""What is counted and timed while an input is read."""

import time
from collections import Counter
from dataclasses import dataclass, field

COUNTS = (
    "bytes",
    "records",
    "pages",
    "pages_with_table",
    "workbooks",
    "sheets",
    "tables",
    "leaf_tables",
    "genuine_tables",
    "errors",
    "retries",
    "skipped_pages",
    "skipped_tables",
)
STAGES = ("read", "inflate", "decode", "parse", "detect", "structure", "write")


class Stopwatch:
    """Books each moment to one stage: `with stopwatch("parse"):` pauses the stage around it."""

    __slots__ = ("_running", "_since", "seconds")

    def __init__(self) -> None:
        self.seconds = dict.fromkeys(STAGES, 0.0)
        self._running: list[str] = []
        self._since = 0.0

    def __call__(self, stage: str) -> "Stopwatch":
        self._book()
        self._running.append(stage)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        self._book()
        self._running.pop()

    def _book(self) -> None:
        now = time.perf_counter()
        if self._running:
            self.seconds[self._running[-1]] += now - self._since
        self._since = now


@dataclass
class Tally:
    """The counts, the rejections by reason and the stage times of one input."""

    counts: Counter[str] = field(default_factory=Counter)
    rejections: Counter[str] = field(default_factory=Counter)
    error_reasons: Counter[str] = field(default_factory=Counter)
    stopwatch: Stopwatch = field(default_factory=Stopwatch)
    damaged: bool = False
    failed: bool = False

    def take_back(self, genuine: bool, rejection: str | None) -> None:
        """Uncount the verdict on a table that is not written after all."""
        self.counts["genuine_tables"] -= genuine
        self.rejections -= Counter([rejection] if rejection else [])

    @property
    def status(self) -> str:
        return "failed" if self.failed else "damaged" if self.damaged else "done"
