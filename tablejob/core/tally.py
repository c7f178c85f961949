"""What is counted and timed while an input is read."""

from collections import Counter
from dataclasses import dataclass, field

from tablejob.core.stopwatch import Stopwatch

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
