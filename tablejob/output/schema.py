"""The columns of tables/, inputs/ and errors/. docs/output.md says what each means."""

import pyarrow as pa

from tablejob.core.stopwatch import STAGES
from tablejob.core.tally import COUNTS

_TEXT, _INT, _LONG = pa.string(), pa.int32(), pa.int64()
_DOUBLE, _BOOL, _TEXTS = pa.float64(), pa.bool_(), pa.list_(pa.string())
_SPAN = pa.struct([("row", _INT), ("col", _INT), ("rows", _INT), ("cols", _INT)])
_LINK = pa.struct([("row", _INT), ("col", _INT), ("url", _TEXT)])
_COLUMN = pa.struct([("name", _TEXT), ("path", _TEXTS), ("type", _TEXT)])
_LABEL_LINK = pa.struct([(name, _INT) for name in ("row", "col", "label_row", "label_col")])
_FIELD = pa.struct([*_COLUMN, ("unit", _TEXT)])
_GRID = pa.list_(_TEXTS)
_TIDY = pa.struct(
    [("fields", pa.list_(_FIELD)), ("texts", _GRID), ("values", _GRID), ("key", _INT)]
)
_MOMENT = pa.timestamp("us", "UTC")
_BY_REASON = pa.list_(pa.struct([("reason", _TEXT), ("count", _LONG)]))

TABLES = pa.schema(
    {
        "table_id": _TEXT,
        "source": _TEXT,
        "record_offset": _LONG,
        "record_length": _LONG,
        "record_id": _TEXT,
        "url": _TEXT,
        "host": _TEXT,
        "media_type": _TEXT,
        "fetched_at": _MOMENT,
        "robots": _TEXT,
        "table_index": _INT,
        "sheet": _TEXT,
        "cell_range": _TEXT,
        "page_title": _TEXT,
        "language": _TEXT,
        "caption": _TEXT,
        "heading": _TEXT,
        "text_before": _TEXT,
        "text_after": _TEXT,
        "cells": _GRID,
        "n_rows": _INT,
        "n_cols": _INT,
        "spans": pa.list_(_SPAN),
        "links": pa.list_(_LINK),
        "html": _TEXT,
        "is_leaf": _BOOL,
        "row_ratio": _DOUBLE,
        "row_distance": _DOUBLE,
        "simple_matching": _BOOL,
        "genuine": _BOOL,
        "score": _DOUBLE,
        "detector": _TEXT,
        "reason": _TEXT,
        "truncated": _BOOL,
        "content_hash": _TEXT,
        "copies": _LONG,
        "row_roles": _TEXTS,
        "kind": _TEXT,
        "header_columns": _INT,
        "sideways": _BOOL,
        "columns": pa.list_(_COLUMN),
        "label_links": pa.list_(_LABEL_LINK),
        "title": _TEXT,
        "notes": _TEXTS,
        "tidy": _TIDY,
        "text_language": _TEXT,
        "empty_share": _DOUBLE,
        "numeric_share": _DOUBLE,
        "boilerplate": _TEXT,
        "personal_data": _TEXTS,
        "license": _TEXT,
        "published_at": _MOMENT,
        "modified_at": _MOMENT,
    }
)

# Null for a rejected table, and without the setting `structure`.
STRUCTURE_COLUMNS = [
    *TABLES.names[TABLES.names.index("row_roles") : TABLES.names.index("boilerplate")],
    "personal_data",
]

INPUTS = pa.schema(
    {
        "source": _TEXT,
        "status": _TEXT,
        "size": _LONG,
        **dict.fromkeys(COUNTS, _LONG),
        "rejections": _BY_REASON,
        "error_reasons": _BY_REASON,
        "seconds": _DOUBLE,
        "cpu_seconds": _DOUBLE,
        **{f"{stage}_seconds": _DOUBLE for stage in STAGES},
        "kernel": _BOOL,
        "product_version": _TEXT,
    }
)

ERRORS = pa.schema(
    {"source": _TEXT, "record_offset": _LONG, "url": _TEXT, "reason": _TEXT, "detail": _TEXT}
)

FOLDERS = {"tables": TABLES, "inputs": INPUTS, "errors": ERRORS}
