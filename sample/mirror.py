"""Lay archives out as Common Crawl does, with a columnar index: `python sample/mirror.py DIR`."""

import gzip
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pyarrow as pa
import pyarrow.parquet as pq
from warcio.archiveiterator import ArchiveIterator

CRAWL = "CC-MAIN-2025-47"
ARCHIVES = f"crawl-data/{CRAWL}/segments/1762439342185.16/warc"
INDEX = f"cc-index/table/cc-main/warc/crawl={CRAWL}"

_HOST_PARTS = """tld 2nd_last_part 3rd_last_part 4th_last_part 5th_last_part registry_suffix
    registered_domain private_suffix private_domain name_reversed"""
_CONTENT = "digest mime_type mime_detected charset languages truncated"
SCHEMA = pa.schema(
    {
        **dict.fromkeys(("url_surtkey", "url", "url_host_name"), pa.string()),
        **{f"url_host_{part}": pa.string() for part in _HOST_PARTS.split()},
        "url_protocol": pa.string(),
        "url_port": pa.int32(),
        **dict.fromkeys(("url_path", "url_query"), pa.string()),
        "fetch_time": pa.timestamp("ms", "UTC"),
        "fetch_status": pa.int16(),
        "fetch_redirect": pa.string(),
        **{f"content_{part}": pa.string() for part in _CONTENT.split()},
        "warc_filename": pa.string(),
        **dict.fromkeys(("warc_record_offset", "warc_record_length"), pa.int32()),
        "warc_segment": pa.string(),
    }
)


def index_rows(name: str, archive: bytes) -> Iterator[dict[str, Any]]:
    """A row for each response, by warcio's reading. Languages come from the metadata after it."""
    records, rows = ArchiveIterator(BytesIO(archive)), []
    for record in records:
        fields, payload = record.rec_headers, record.content_stream().read()
        if record.rec_type == "response":
            declared = record.http_headers.get_header("Content-Type", "unk").partition(";")[0]
            rows.append(
                {
                    **url_columns(fields["WARC-Target-URI"]),
                    "fetch_time": datetime.fromisoformat(fields["WARC-Date"]),
                    "fetch_status": int(record.http_headers.get_statuscode()),
                    "content_mime_type": declared,
                    "content_mime_detected": fields["WARC-Identified-Payload-Type"] or declared,
                    "warc_filename": name,
                    "warc_record_offset": records.get_record_offset(),
                    "warc_record_length": records.get_record_length(),
                    "warc_segment": name.split("/")[-3],
                }
            )
        elif codes := re.findall(rb'"code-iso-639-3": *"(\w+)"', payload):
            rows[-1]["content_languages"] = b",".join(codes).decode()
    yield from rows


def url_columns(url: str) -> dict[str, Any]:
    parts = urlsplit(url)
    host = (parts.hostname or "").encode("idna").decode().rstrip(".")
    labels = re.sub(r"^(www\d*\.)+", "", host).split(".")
    port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    return {
        "url_surtkey": f"{','.join(reversed(labels))}{port}){parts.path.lower() or '/'}",
        "url": url,
        "url_host_name": host,
        "url_protocol": parts.scheme,
        "url_port": parts.port,
        "url_path": parts.path,
        "url_query": parts.query or None,
    }


def index_file(number: int, subset: str = "warc") -> str:
    name = f"part-{number:05}-7c1f3a52-94be-4d07-a6e8-20b5d1c9f463.c000.gz.parquet"
    return f"{INDEX}/subset={subset}/{name}"


def write_listings(root: Path, archives: Sequence[str], index_files: Sequence[str]) -> None:
    index = [f"{INDEX}/", index_file(0, "crawldiagnostics"), index_file(0, "robotstxt")]
    for name, lines in (("warc", archives), ("cc-index-table", [*index, *index_files])):
        listing = gzip.compress("".join(f"{line}\n" for line in lines).encode())
        placed(root, f"crawl-data/{CRAWL}/{name}.paths.gz").write_bytes(listing)


def build(root: Path, archives: Mapping[str, bytes], group_rows: int = 2) -> list[dict[str, Any]]:
    """Returns the index's rows. Its three files are out of order and only roughly sorted, and the
    last has no statistics.
    """
    rows = []
    for name, archive in archives.items():
        placed(root, f"{ARCHIVES}/{name}").write_bytes(archive)
        rows += index_rows(f"{ARCHIVES}/{name}", archive)
    rows.sort(key=lambda row: row["url_surtkey"])
    third = len(rows) // 3
    for number, some in enumerate((rows[third:-third], rows[-third:], rows[:third])):
        pq.write_table(
            pa.Table.from_pylist(some[1::2] + some[::2], SCHEMA),
            placed(root, index_file(number)),
            row_group_size=group_rows,
            compression="gzip",
            write_statistics=number < 2,
        )
    names = [f"{ARCHIVES}/{name}" for name in archives]
    write_listings(root, names, [index_file(number) for number in range(3)])
    return rows


def placed(root: Path, name: str) -> Path:
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    return root / name


if __name__ == "__main__":
    sample = Path(__file__).with_name("sample.warc.gz")
    build(Path(sys.argv[1]), {sample.name: sample.read_bytes()})
