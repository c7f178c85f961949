"""Everything that is learned about sheets, as one model file."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from tablejob.core.forest import Forest
from tablejob.core.model_file import ModelFile
from tablejob.errors import UsageError
from tablejob.sheets.area import Area
from tablejob.sheets.cell import Cell
from tablejob.sheets.detectors.cell_roles import CellFeatures, CellRoles
from tablejob.sheets.detectors.cut_features import cut_features
from tablejob.sheets.detectors.cuts import Cutter
from tablejob.sheets.detectors.rac import remove_and_conquer
from tablejob.sheets.detectors.separators import find_by_separators
from tablejob.sheets.lines import FeatureMatrix
from tablejob.sheets.placed import Placed
from tablejob.sheets.planes import Array, Planes
from tablejob.sheets.row_cues import SHEET_ROW_FEATURES
from tablejob.sheets.sheet import Sheet
from tablejob.structure.crf import Crf


class Trees:
    """Boosted trees that take a matrix of features, and give a probability for each row."""

    def __init__(self, stored: Mapping[str, Any], names: list[str]) -> None:
        self._forest = Forest(stored, names)

    def __call__(self, features: FeatureMatrix) -> Array:
        values: Any = np.ascontiguousarray(features.values, float).ravel().data
        odds = np.array([self._forest.total(values, case) for case in range(len(features.values))])
        chances: Array = (1 + np.tanh(odds / 2)) / 2
        return chances


class SheetModel(NamedTuple):
    cutter: Cutter
    cell_roles: CellRoles
    row_roles: Crf
    trained_on: list[str]

    @classmethod
    def load(cls, file: ModelFile) -> Self:
        content = file.load()
        try:
            return cls.from_content(content)
        except ValueError as error:
            raise UsageError(f"The model {file.path} cannot be used: {error}.") from None
        except (LookupError, TypeError, AttributeError, OverflowError) as error:
            raise UsageError(f"The model {file.path} is damaged: {error!r}.") from None

    @classmethod
    def from_content(cls, content: Mapping[str, Any]) -> Self:
        of_cuts, of_cells = tree_feature_names()
        return cls(
            Cutter(*(Trees(content[name], of_cuts) for name in ("row cuts", "column cuts"))),
            CellRoles(
                *(Trees(content[name], of_cells) for name in ("cell in table", "cell is header"))
            ),
            Crf(content["row roles"], SHEET_ROW_FEATURES),
            list(content["trained_on"]),
        )

    def ranges(self, planes: Planes, detector: str) -> list[Area]:
        """The tables of a sheet by the detector of this name, from the top and then the left."""
        if detector == "separators":
            return sorted(find_by_separators(planes))
        if detector == "rac":
            return sorted(remove_and_conquer(planes, self.cell_roles.of(planes)))
        return sorted(self.cutter.find(planes))


def tree_feature_names() -> tuple[list[str], list[str]]:
    """Those of a cut and those of a cell, as they are worked out for any sheet."""
    row = dict.fromkeys((0, 1), Cell("a"))
    planes, at = Planes.of(Placed(Sheet(None, {0: row, 1: row}), 4), 4), np.array([1])
    return cut_features(planes, at).names, CellFeatures(planes).at(at, at).names
