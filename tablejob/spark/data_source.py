"""`spark.read.format("warc").load(...)`: the pages of archives, as a Python data source."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence

import pyarrow as pa
from pyspark.sql.datasource import DataSource, DataSourceReader, InputPartition
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StructType

from tablejob.errors import UsageError
from tablejob.pipeline.reading import find_inputs
from tablejob.settings import Settings, from_text
from tablejob.work.batches import PAGES, page_batches
from tablejob.work.units import plan_lanes


class WarcSource(DataSource):
    """Paths are inputs as for the job. Each option is a setting, or `config` for a TOML file."""

    @classmethod
    def name(cls) -> str:
        return "warc"

    def schema(self) -> StructType:
        return from_arrow_schema(PAGES)

    def reader(self, schema: StructType) -> DataSourceReader:
        if schema.fieldNames() != PAGES.names:
            raise UsageError("The warc source has a schema of its own; select from it instead.")
        return _Reader(self.options)


class _Reader(DataSourceReader):
    def __init__(self, given: Mapping[str, str]) -> None:
        options = {name.lower(): value for name, value in given.items()}
        self._names: list[str] = json.loads(options.pop("paths", "[]"))
        self._names += filter(None, [options.pop("path", None)])
        if not self._names:
            raise UsageError("The warc source needs a path to load.")
        config = options.pop("config", None)
        self._settings = Settings.load(config, **from_text(options))

    def partitions(self) -> Sequence[InputPartition]:
        inputs, _ = find_inputs(self._names, self._settings)
        # A data source is not told the cluster's size; the option unit_bytes sets the grain.
        lanes = plan_lanes(inputs, max(os.cpu_count() or 1, 16), self._settings)
        return [InputPartition(lane) for lane in lanes]

    def read(self, partition: InputPartition) -> Iterator[pa.RecordBatch]:
        return page_batches(partition.value, self._settings)
