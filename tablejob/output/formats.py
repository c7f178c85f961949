"""The columns of each format version. The newest has all those of schema.py."""

from functools import cache

import pyarrow as pa

from tablejob.output.schema import FOLDERS

_FORMAT_1 = {
    "tables": """
        table_id source record_offset record_length record_id url host media_type fetched_at robots
        table_index sheet cell_range page_title language caption heading text_before text_after
        cells n_rows n_cols spans links html is_leaf row_ratio row_distance simple_matching genuine
        score detector reason truncated content_hash copies row_roles kind header_columns sideways
        columns label_links title notes
    """,
    "inputs": """
        source status size bytes records pages pages_with_table workbooks sheets tables leaf_tables
        genuine_tables errors retries rejections error_reasons seconds cpu_seconds read_seconds
        inflate_seconds decode_seconds parse_seconds detect_seconds structure_seconds write_seconds
        kernel
    """,
    "errors": "source record_offset url reason detail",
}


@cache
def schema_of(folder: str, format_version: int) -> pa.Schema:
    newest = FOLDERS[folder]
    if format_version == 1:
        return pa.schema(map(newest.field, _FORMAT_1[folder].split()))
    return newest


def conformed(rows: pa.RecordBatch | pa.Table, schema: pa.Schema) -> pa.Table:
    """Exactly these columns: those that the rows lack are null, and others are left out."""
    present = set(rows.schema.names)
    columns = [
        rows[field.name] if field.name in present else pa.nulls(rows.num_rows, field.type)
        for field in schema
    ]
    return pa.table(columns, schema=schema)
