"""Servers on loopback, with faults to order."""

import http.client
import threading
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SLOW_DOWN = b"<?xml version='1.0'?><Error><Code>SlowDown</Code></Error>"
AZURE_ACCOUNT, AZURE_KEY = "farm", "ZHVtbXk="  # "dummy"


def azure_connection(url, key=AZURE_KEY):
    return f"AccountName={AZURE_ACCOUNT};AccountKey={key};BlobEndpoint={url}/{AZURE_ACCOUNT}"


class FileServer(ThreadingHTTPServer):
    """Serves `files`. Each request for a path first takes the next of its `faults`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.faults = defaultdict(list)
        # The fault that every request of a method meets.
        self.answers = {}
        self.content_type = "application/octet-stream"
        self.requests = []
        self.sent_bytes = Counter()
        self.is_down = False
        self.delay = 0
        # While this is cleared, requests wait.
        self.is_open = threading.Event()
        self.is_open.set()
        self.open_now = self.most_open = 0
        self.lock = threading.Lock()
        # The port of a real server to pass requests on to, in place of serving `files`.
        self.upstream = None

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


class _Handler(BaseHTTPRequestHandler):
    def parse_request(self):
        is_parsed = super().parse_request()
        if is_parsed and self.headers.get("Expect"):  # or each upload waits a second for it
            self.wfile.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        return is_parsed

    def do_GET(self):
        server, path = self.server, self.path.partition("?")[0]
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with server.lock:
            server.requests.append((self.path, self.headers))
            fault = server.faults[path].pop(0) if server.faults[path] else None
            fault = server.answers.get(self.command, fault)
            server.open_now += 1
            server.most_open = max(server.most_open, server.open_now)
        server.is_open.wait()
        time.sleep(server.delay)
        with server.lock:
            server.open_now -= 1
        fault = 500 if server.is_down else fault
        if isinstance(fault, int):
            fault = (fault, SLOW_DOWN)
        if isinstance(fault, tuple):
            self._send(fault[0], dict(fault[2:]), fault[1])
        elif server.upstream:
            self._send(*self._from_upstream(), fault)
        elif path in server.files:
            self._send(*self._from_files(server.files[path], fault), fault)
        else:
            self._send(404, {}, b"no such file")

    do_PUT = do_POST = do_DELETE = do_HEAD = do_GET

    def _from_files(self, data, fault):
        headers = {"Content-Type": self.server.content_type, "ETag": f'"{fault == "change"}"'}
        if "Range" not in self.headers or fault == "ignore-range":
            return 200, headers, data
        first, _, last = self.headers["Range"].removeprefix("bytes=").partition("-")
        start, end = int(first), min(int(last or len(data)) + 1, len(data))
        if start >= len(data):
            return 416, {"Content-Range": f"bytes */{len(data)}"}, b""
        headers["Content-Range"] = f"bytes {start}-{end - 1}/{len(data)}"
        return 206, headers, data[start:end]

    def _from_upstream(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.server.upstream)
        connection.request(self.command, self.path, self.body, dict(self.headers))
        answer = connection.getresponse()
        kept = ("content-range", "content-type", "etag", "x-ms-blob-type", "x-ms-error-code")
        headers = {name: value for name, value in answer.getheaders() if name.lower() in kept}
        return answer.status, headers, answer.read()

    def _send(self, status, headers, body, fault=None):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        if fault != "no-length":
            self.send_header("Content-Length", len(body))
        self.end_headers()
        body = body[: (len(body) + 1) // 2] if fault in ("drop", "stall") else body
        with self.server.lock:
            self.server.sent_bytes[self.path.partition("?")[0]] += len(body)
        self.wfile.write(body)
        if fault == "stall":
            time.sleep(5)

    def log_message(self, *arguments):
        pass


@contextmanager
def file_server():
    with FileServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
