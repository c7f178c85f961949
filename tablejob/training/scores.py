"""Recall, precision and F-beta, in percent."""

from collections.abc import Iterable
from typing import NamedTuple, Self, TypeVar

T = TypeVar("T")


class Score(NamedTuple):
    hits: int
    false_alarms: int
    misses: int

    @classmethod
    def of_class(cls, wanted: T, pairs: Iterable[tuple[T, T]]) -> Self:
        """From pairs of the true and the predicted class."""
        found = [(true == wanted, predicted == wanted) for true, predicted in pairs]
        return cls(*map(found.count, [(True, True), (False, True), (True, False)]))

    @property
    def recall(self) -> float:
        return _percent(self.hits, self.hits + self.misses)

    @property
    def precision(self) -> float:
        return _percent(self.hits, self.hits + self.false_alarms)

    def f(self, beta: float = 1.0) -> float:
        weighted = (1 + beta**2) * self.hits
        return _percent(weighted, weighted + beta**2 * self.misses + self.false_alarms)


def _percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0
