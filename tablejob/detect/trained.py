"""The two detectors that are trained. One model file holds the trees of both."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from tablejob.core.markup import TableMarkup
from tablejob.detect.features import feature_names
from tablejob.detect.layout_features import layout_features
from tablejob.detect.learned import LearnedDetector
from tablejob.detect.verdict import RowScores, Verdict
from tablejob.errors import UsageError
from tablejob.models import ModelFile
from tablejob.models.forest import Forest
from tablejob.settings import Settings

_FORMAT_VERSION = 1


class LayoutTreeDetector:
    """One decision tree; a table's score is the share of genuine tables in its leaf."""

    def __init__(self, tree: Forest, settings: Settings, models: dict[str, str]) -> None:
        self.models = models
        self._tree = tree
        self._settings = settings

    def judge(self, tables: Sequence[TableMarkup], refused: Collection[int] = ()) -> list[Verdict]:
        leaves = [table for table in tables if table.is_leaf and table.index not in refused]
        scores = [RowScores.of(table.rows, self._settings) for table in leaves]
        pairs = list(zip(leaves, scores, strict=True))
        shares = self._tree.sums([layout_features(t.rows, s, self._settings) for t, s in pairs])
        return [
            Verdict(*pair, share, None if share >= self._settings.min_score else "low-score")
            for pair, share in zip(pairs, shares, strict=True)
        ]


def model_file(path: str | None) -> ModelFile:
    return ModelFile("detector", _FORMAT_VERSION, path)


def load_detector(settings: Settings) -> LearnedDetector | LayoutTreeDetector:
    file = model_file(settings.detector_model)
    models, model = {"detector": file.digest()}, file.load()
    try:
        return detector_with(model[settings.detector], settings, models)
    except KeyError as error:
        raise UsageError(f"The model {file.path} cannot be used: it lacks {error}.") from None
    except (TypeError, ValueError) as error:
        raise UsageError(f"The model {file.path} cannot be used: {error}.") from None


def detector_with(
    trees: Mapping[str, Any], settings: Settings, models: dict[str, str]
) -> LearnedDetector | LayoutTreeDetector:
    forest = Forest(trees)
    learned = settings.detector == "learned"
    known = (
        feature_names() if learned else layout_features([], RowScores.of([], settings), settings)
    )
    if unknown := set(forest.features).difference(known):
        raise ValueError(f"this tablejob has no feature {min(unknown)!r}")
    return (LearnedDetector if learned else LayoutTreeDetector)(forest, settings, models)
