"""The columns that say where a table came from."""

from tablejob.core.document import Document
from tablejob.core.hashes import record_key, table_id
from tablejob.core.hosts import host_of
from tablejob.pipeline.found import Found
from tablejob.text.language import language_code


def add_provenance(tables: list[Found], document: Document) -> None:
    record, language = record_key(document), language_code(document.language)
    of_record = {
        "source": document.source,
        "record_offset": document.record_offset,
        "record_length": document.record_length,
        "record_id": document.record_id,
        "url": document.url,
        "host": host_of(document.url),
        "media_type": document.media_type,
        "fetched_at": document.fetched_at,
        "truncated": document.truncated,
        "copies": 1,
    }
    found: Found
    for found in tables:
        values = found.values
        values.update(of_record)
        values["table_id"] = table_id(record, values.get("sheet"), values["table_index"])
        values["robots"] = values.get("robots") or document.robots or None
        values["language"] = values.get("language") or language
