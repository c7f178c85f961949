"""Everything that is learned about sheets, as one model file."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from tablejob.errors import UsageError
from tablejob.models import ModelFile
from tablejob.models.forest import Forest
from tablejob.sheets.area import Area
from tablejob.sheets.detectors.cell_roles import CellRoles
from tablejob.sheets.detectors.cuts import Cutter
from tablejob.sheets.detectors.rac import remove_and_conquer
from tablejob.sheets.detectors.separators import find_by_separators
from tablejob.sheets.grid import Array, Grid
from tablejob.sheets.lines import Features
from tablejob.structure.crf import Crf

_CHUNK_ROWS = 256  # so that the nodes in hand stay in the processor's cache


class Trees:
    """Boosted trees that take a matrix of features, and give a probability for each row."""

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self._forest = Forest(stored)
        self._columns: Array | None = None

    def __call__(self, features: Features) -> Array:
        if self._columns is None:
            places = {name: place for place, name in enumerate(features.names)}
            if unknown := set(self._forest.features) - places.keys():
                raise UsageError(f"The sheet model needs the unknown feature {min(unknown)!r}.")
            self._columns = np.array([places[name] for name in self._forest.features])
        starts = range(0, len(features.values), _CHUNK_ROWS)
        chunks = (features.values[at : at + _CHUNK_ROWS].take(self._columns, 1) for at in starts)
        chances: Array = (
            1 + np.tanh(np.concatenate(list(map(self._forest.row_sums, chunks))) / 2)
        ) / 2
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
        except (LookupError, TypeError, ValueError) as error:
            raise UsageError(f"The model {file.path} is damaged: {error!r}.") from None

    @classmethod
    def from_content(cls, content: Mapping[str, Any]) -> Self:
        return cls(
            Cutter(Trees(content["row cuts"]), Trees(content["column cuts"])),
            CellRoles(Trees(content["cell in table"]), Trees(content["cell is header"])),
            Crf.from_content(content["row roles"]),
            list(content["trained_on"]),
        )

    def ranges(self, grid: Grid, detector: str) -> list[Area]:
        """The tables of a sheet by the detector of this name, from the top and then the left."""
        if detector == "separators":
            return sorted(find_by_separators(grid))
        if detector == "rac":
            return sorted(remove_and_conquer(grid, self.cell_roles.of(grid)))
        return sorted(self.cutter.find(grid))
