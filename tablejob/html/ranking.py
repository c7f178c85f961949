"""Choose among the candidates for a title, by the sum of their clues' weights."""

from collections.abc import Mapping
from functools import lru_cache

from tablejob.core.buffers import new_floats
from tablejob.core.model_file import ModelFile
from tablejob.html.candidates import Candidates
from tablejob.html.clues import CLUE_NAMES

MODEL_FILE = ModelFile("titles", "tablejob.html", 1, None)


class Ranking:
    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = new_floats(len(CLUE_NAMES))
        for place, name in enumerate(CLUE_NAMES):
            self._weights[place] = weights[name]

    def best(self, candidates: Candidates) -> int:
        """Its place; -1 if no sum is above 0, which is that of having no title."""
        if candidates.is_certain:
            return 0
        best, highest = -1, 0.0
        for place in range(len(candidates.clues)):
            total = self._total(candidates.clues[place])
            if total > highest:
                best, highest = place, total
        return best

    def _total(self, clues: int) -> float:
        total = 0.0
        for place in range(len(self._weights)):
            if clues >> place & 1:
                total += self._weights[place]
        return total


@lru_cache(1)
def shipped_ranking() -> Ranking:
    return Ranking(MODEL_FILE.load()["weights"])
