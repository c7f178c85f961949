"""What a detector says of a table."""

from tablejob.detect import row_distance
from tablejob.detect.row_ratio import row_ratio
from tablejob.detect.simple_matching import rows_match, smallest_distance
from tablejob.html.page import PageTable
from tablejob.settings import Settings

_DG = row_distance.tag_distance  # as a Python function


class RowScores:
    """RL, DG and the verdict of CS, which are written with a table under every detector."""

    def __init__(self, table: PageTable, settings: Settings) -> None:
        self._table = table
        self._min_text_length: int = settings.min_text_length
        self.row_distance: float | None = None
        if self._table.most_rows > 1:  # half of all tables have one row, which may stay unread
            self.row_distance = smallest_distance(self._table.markup, self._table.rows(), _DG)
        self.simple_matching: bool = rows_match(self.row_distance, settings.max_row_distance)

    def ratio(self) -> float:
        return row_ratio(self._table.markup, self._table.rows(), self._min_text_length)


class Verdict:
    """A table is genuine when there is no `reason` to reject it."""

    def __init__(
        self, table: PageTable, scores: RowScores, score: float, reason: str | None
    ) -> None:
        self.table = table
        self.scores = scores
        self.score = score
        self.reason = reason
        self.genuine: bool = reason is None

    def overruled(self, reason: str) -> "Verdict":
        return Verdict(self.table, self.scores, 0.0, reason)
