"""Pack sample/pages into sample/sample.warc.gz, the same bytes each time."""

import gzip
import uuid
from pathlib import Path

HERE = Path(__file__).parent
# The file, the address it is served at, and the encoding it is served in.
PAGES = [
    ("ferries.html", "https://ferries.example/timetable", "utf-8"),
    ("allotments.html", "http://allotments.example/sowing.html", "windows-1252"),
    ("chess.html", "http://chess.example/league.html", "utf-8"),
    ("lamp.html", "https://lampen.example/moewe", "windows-1252"),
    ("weather.html", "http://pogoda.example/god.html", "windows-1251"),
    ("tea.html", "https://chaen.example/shincha", "Shift_JIS"),
    ("essay.html", "https://essays.example/tides", "utf-8"),
    ("ferries.html", "https://mirror.example/ferries/timetable", "utf-8"),
]


def record(name: str, url: str, encoding: str) -> bytes:
    head = f"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset={encoding}\r\n\r\n"
    payload = head.encode() + (HERE / "pages" / name).read_text("utf-8").encode(encoding)
    header = (
        "WARC/1.1\r\n"
        "WARC-Type: response\r\n"
        f"WARC-Record-ID: <{uuid.uuid5(uuid.NAMESPACE_URL, url).urn}>\r\n"
        f"WARC-Target-URI: {url}\r\n"
        "WARC-Date: 2025-06-01T12:00:00Z\r\n"
        "Content-Type: application/http; msgtype=response\r\n"
        f"Content-Length: {len(payload)}\r\n\r\n"
    )
    return header.encode() + payload + b"\r\n\r\n"


if __name__ == "__main__":
    members = (gzip.compress(record(*page), mtime=0) for page in PAGES)
    (HERE / "sample.warc.gz").write_bytes(b"".join(members))
