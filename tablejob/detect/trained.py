"""The two detectors that are trained. One model file holds the trees of both."""

from collections.abc import Collection, Mapping
from typing import Any

from tablejob.core.features import Features
from tablejob.core.forest import Forest
from tablejob.core.model_file import ModelFile
from tablejob.detect.layout_features import layout_features
from tablejob.detect.learned import LearnedDetector, screened
from tablejob.detect.sample import Sample
from tablejob.detect.verdict import RowScores, Verdict
from tablejob.errors import UsageError
from tablejob.html.page import Page, PageTable
from tablejob.settings import Settings

_FORMAT_VERSION = 1
_ANY_TABLE = b"<table><tr><td>a<td>b<tr><td>c<td>d</table>"


class LayoutTreeDetector:
    """One decision tree; a table's score is the share of genuine tables in its leaf."""

    def __init__(self, tree: Forest, settings: Settings, models: dict[str, str]) -> None:
        self.models = models
        self._tree = tree
        self._settings = settings

    def judge(self, tables: list[PageTable], refused: Collection[int] = ()) -> list[Verdict]:
        return [self._judge(t) for t in tables if t.is_leaf and t.index not in refused]

    def _judge(self, table: PageTable) -> Verdict:
        scores = RowScores(table, self._settings)
        share = self._tree.total(layout_features(table, scores, self._settings).values)
        reason = None if share >= self._settings.min_score else "low-score"
        return Verdict(table, scores, share, reason)


def model_file(path: str | None) -> ModelFile:
    return ModelFile("detector", __package__, _FORMAT_VERSION, path)


def features_for(table: PageTable, settings: Settings) -> Features | None:
    """What the trees of `settings.detector` would be asked about a table, if anything."""
    scores = RowScores(table, settings)
    if settings.detector != "learned":
        return layout_features(table, scores, settings)
    found = screened(table, Sample(table.markup), scores)
    return None if isinstance(found, str) else found


def feature_names(settings: Settings) -> list[str]:
    features = features_for(Page(_ANY_TABLE, 1).tables()[0], settings)
    return features.names if features else []


def load_detector(settings: Settings) -> LearnedDetector | LayoutTreeDetector:
    file = model_file(settings.detector_model)
    models, model = {"detector": file.digest()}, file.load()
    try:
        return detector_with(model[settings.detector], settings, models)
    except KeyError as error:
        raise UsageError(f"The model {file.path} cannot be used: it lacks {error}.") from None
    except (TypeError, ValueError, OverflowError) as error:
        raise UsageError(f"The model {file.path} cannot be used: {error}.") from None


def detector_with(
    trees: Mapping[str, Any], settings: Settings, models: dict[str, str]
) -> LearnedDetector | LayoutTreeDetector:
    kind = LearnedDetector if settings.detector == "learned" else LayoutTreeDetector
    return kind(Forest(trees, feature_names(settings)), settings, models)
