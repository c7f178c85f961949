"""The tidy view as users get it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import pyarrow as pa

from tablejob.core.column_values import Field
from tablejob.structure.markdown import markdown_of
from tablejob.structure.series import Series, data_frame, typed_table

if TYPE_CHECKING:
    import pandas as pd


class Tidy(NamedTuple):
    """A table as records with named, typed fields. docs/tidy.md says how it is made.

    `texts` and `values` have a list for each record, and `key` is the field that names them.
    """

    fields: list[Field]
    texts: list[list[str]]
    values: list[list[str | None]]
    key: int | None

    @classmethod
    def from_values(cls, stored: Mapping[str, Any]) -> Self:
        fields = [Field(**field) for field in stored["fields"]]
        key = None if stored["key"] is None else int(stored["key"])
        return cls(fields, stored["texts"], stored["values"], key)

    def to_arrow(self) -> pa.Table:
        """A column for each field, with its unit in the column's metadata.

        A text that is no value of its field is null there, and stands as written in a further
        column, "NAME (text)".
        """
        return typed_table([self._series(number) for number in range(len(self.fields))])

    def to_pandas(self) -> "pd.DataFrame":
        """The columns of `to_arrow` as a DataFrame. Its `attrs` hold the units."""
        return data_frame(self.to_arrow())

    def to_markdown(self) -> str:
        """The names and the texts, as a GitHub Flavored Markdown table."""
        names, types = [field.name for field in self.fields], [field.type for field in self.fields]
        return markdown_of(names, types, self.texts)

    def _series(self, number: int) -> Series:
        field = self.fields[number]
        texts, values = ([row[number] for row in rows] for rows in (self.texts, self.values))
        return Series(field.name, texts, field.type, values, field.unit)  # type: ignore[arg-type]
