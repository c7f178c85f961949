"""The data set's README.md: how Hugging Face is to load it, and what a reader should know."""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import pyarrow as pa
from jinja2 import Environment, PackageLoader, StrictUndefined

from tablejob.corpus.export.destination import CARD_MARK, DATA, LINES
from tablejob.corpus.export.request import UNSPLIT, ExportRequest
from tablejob.corpus.export.writers import Census
from tablejob.corpus.stored import MAKING_SETTINGS, Corpus, lacked_columns
from tablejob.settings import LIMITS

_MOST_LISTED = 20
# What would end a code span, a cell or a line, start a tag, or reorder the text around it.
_UNSAFE = re.compile("[`|<>\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_LONGEST_VALUE = 300
_DTYPES = {pa.float32(): "float32", pa.float64(): "float64", pa.date32(): "date32"}


def render_card(
    corpus: Corpus,
    request: ExportRequest,
    schema: pa.Schema,
    manifest: Mapping[str, Any],
    census: Census,
) -> str:
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(code=_code, number="{:,}".format)
    counts = manifest.get("tables_by_split", {UNSPLIT: manifest["tables"]})
    filled = [split for split, count in counts.items() if count] or [UNSPLIT]
    made_with = corpus.metrics["settings"]
    return templates.get_template("card.md.jinja").render(
        mark=CARD_MARK,
        manifest=manifest,
        asked=request.described(),
        counts=counts,
        files={split: f"{DATA}/{split}-*" if request.is_sharded else LINES for split in filled},
        features=_features(schema) if request.form == "jsonl" else None,
        columns=schema.names,
        metrics=corpus.metrics,
        settings={
            name: made_with[name]
            for name in MAKING_SETTINGS
            if name not in LIMITS and made_with.get(name) not in (None, [])
        },
        sources=sorted({summary["source"] or "" for summary in corpus.summaries()}),
        census={
            name: sorted(values.items(), key=lambda item: (-item[1], item[0] or ""))
            for name, values in census.items()
        },
        lacks_licences="license" in lacked_columns(corpus.metrics),
        most=_MOST_LISTED,
    )


def _code(value: object) -> str:
    """In a code span, Markdown makes no link, image or emphasis of text from the web."""
    text = value if isinstance(value, str) and value.strip() else json.dumps(value)
    shown = _UNSAFE.sub(lambda found: quote(found[0]), text[:_LONGEST_VALUE])
    return f"`{shown}{'…' * (len(text) > _LONGEST_VALUE)}`"


def _features(fields: pa.Schema | pa.StructType) -> list[dict[str, Any]]:
    """JSON has no types, and a loader that guesses them fails when a column starts with nulls."""
    return [{"name": field.name, **_feature(field.type)} for field in fields]


def _feature(kind: pa.DataType) -> dict[str, Any]:
    if pa.types.is_struct(kind):
        return {"struct": _features(kind)}
    if pa.types.is_map(kind):  # written as a list of pairs
        return {"dtype": "json"}
    if pa.types.is_list(kind):
        item = _feature(kind.value_type)
        return {"list": item.get("dtype") or item.get("struct") or item}
    is_own_name = pa.types.is_integer(kind) or pa.types.is_timestamp(kind) or kind == pa.bool_()
    return {"dtype": str(kind) if is_own_name else _DTYPES.get(kind, "string")}
