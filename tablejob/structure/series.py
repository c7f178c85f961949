"""Named columns of texts with their values, as an Arrow table or a pandas DataFrame."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, time
from typing import Any, NamedTuple

import pyarrow as pa

from tablejob.core.grid import grid_of
from tablejob.structure.columns import unique_names
from tablejob.structure.value_types import TEXT
from tablejob.text.cell_values import CellValues
from tablejob.text.classifier import Classifier
from tablejob.text.notation import Notation

_PARSERS: dict[str, Callable[[str], Any]] = {
    "integer": int,
    "boolean": {"true": True, "false": False}.get,
    "date": lambda value: datetime.fromisoformat(value) if value[4:5] == "-" else None,
}
_ARROW_TYPES = {"integer": pa.int64(), "boolean": pa.bool_(), "date": pa.date32()}


class Series(NamedTuple):
    """`values` are in plain form."""

    name: str
    texts: Sequence[str]
    type: str = TEXT
    values: Sequence[str | None] = ()
    unit: str | None = None


def typed_table(series: Sequence[Series]) -> pa.Table:
    own, spares = [each.name for each in series], [f"{each.name} (text)" for each in series]
    spares = unique_names([[name] for name in own + spares])[len(own) :]
    parts = [part for pair in zip(series, spares, strict=True) for part in _typed(*pair)]
    return pa.table([array for _, array in parts], schema=pa.schema(field for field, _ in parts))


def data_frame(arrow: pa.Table) -> Any:
    """Its `attrs` hold the units."""
    import pandas as pd

    nullable = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
    frame = arrow.to_pandas(types_mapper=nullable.get, date_as_object=False)
    frame.attrs["units"] = {
        field.name: field.metadata[b"unit"].decode() for field in arrow.schema if field.metadata
    }
    return frame


def _typed(series: Series, spare: str) -> Iterator[tuple[pa.Field, pa.Array]]:
    """The column, and after it a spare one if some of its texts would otherwise be lost."""
    if series.type == TEXT:
        texts = [text or None for text in series.texts]
        yield pa.field(series.name, pa.string()), pa.array(texts, pa.string())
        return
    values = [_parsed(value, series.type) for value in series.values]
    arrow_type = _ARROW_TYPES.get(series.type, pa.float64())
    if series.type == "date":
        arrow_type, values = _moments(values)
    metadata = {"unit": series.unit} if series.unit else None
    yield pa.field(series.name, arrow_type, metadata=metadata), pa.array(values, arrow_type)
    if any(leftovers := _leftovers(series.texts, values)):
        yield pa.field(spare, pa.string()), pa.array(leftovers, pa.string())


def _parsed(value: str | None, value_type: str) -> Any:
    """A number that a workbook stores may stand in a column of another type."""
    try:
        return _PARSERS.get(value_type, float)(value) if value else None
    except ValueError:
        return None


def _moments(values: list[Any]) -> tuple[pa.DataType, list[Any]]:
    """Moments with a zone and without one do not go into one column; the first decides."""
    first = next(filter(None, values), datetime.min)
    values = [value if value and value.tzinfo == first.tzinfo else None for value in values]
    if first.tzinfo:
        return pa.timestamp("us", "UTC"), values
    has_times = any(value.time() != time() for value in values if value)
    return pa.timestamp("us") if has_times else pa.date32(), values


def _leftovers(texts: Sequence[str], values: Sequence[Any]) -> list[str | None]:
    """Each text that says more than its value."""
    grid = grid_of([texts])
    notation = CellValues(Classifier(grid.cells)).notation
    notations = [notation(grid.at(0, col)) for col in range(grid.n_cols)]
    return [
        text if bits & Notation.NOTED or (value is None and not bits & Notation.MISSING) else None
        for text, value, bits in zip(texts, values, notations, strict=True)
    ]
