"""What a detector says of a table."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from tablejob.core.markup import SourceRow, TableMarkup
from tablejob.detect.row_ratio import row_ratio
from tablejob.detect.simple_matching import rows_match, smallest_distance
from tablejob.settings import Settings


class RowScores(NamedTuple):
    """RL, DG and the verdict of CS, which are written with a table under every detector."""

    row_ratio: float
    row_distance: float | None
    simple_matching: bool

    @classmethod
    def of(cls, rows: Sequence[SourceRow], settings: Settings) -> Self:
        distance = smallest_distance(rows)
        return cls(
            row_ratio(rows, settings.min_text_length),
            distance,
            rows_match(distance, settings.max_row_distance),
        )


class Verdict(NamedTuple):
    """A table is genuine when there is no `reason` to reject it."""

    table: TableMarkup
    scores: RowScores
    score: float
    reason: str | None

    @property
    def genuine(self) -> bool:
        return self.reason is None
