"""A server on loopback with small stand-ins for a model's files. It knows ranges, and can be made to fail."""

import hashlib
import io
import random
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from assistant.speech_models.catalogue import Model

WEIGHTS = random.Random(0).randbytes(2_000_000)
FILES = {"tokenizer.json": b"{}", "model.safetensors": WEIGHTS}
VOSK_CONTENTS = {"am/final.mdl": WEIGHTS, "conf/mfcc.conf": b"settings"}
# Where a request that is "cut" or that "stall"s stops.
CUT = 1 << 19


def archive(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as zipped:
        for name, content in files.items():
            zipped.writestr(zipfile.ZipInfo(f"model/{name}"), content)
    return data.getvalue()


def _sums(files):
    return {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path[1:]
        first, whole = int(self.headers.get("Range", "bytes=0-")[6:-1]), server.files[name]
        server.asked.append((name, first))
        fault = server.faults.pop(0) if server.faults and len(whole) > CUT else ""
        if isinstance(fault, dict):
            return self._answer(429, b"", fault)
        whole = {"altered": whole[::-1], "endless": whole * 3}.get(fault, whole)
        first = 0 if fault == "no ranges" else first
        status = {"down": 503, "missing": 404}.get(fault) or (416 if first >= len(whole) else 206 if first else 200)
        self._answer(status, whole[first:] if status < 300 else b"", {}, CUT if fault in ("cut", "stall") else None)
        if fault == "stall":
            server.closing.wait()

    def _answer(self, status, data, headers, most=None):
        self.send_response(status)
        for header in (headers | {"Content-Length": str(len(data))}).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(data[:most])

    def log_message(self, *arguments):
        pass


@contextmanager
def model_server(kind="parakeet"):
    """Each of its `faults` spoils one request for the weights; a dict is the headers of a 429.

    `asked` has each file's name and first byte.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked, server.faults, server.closing = [], [], threading.Event()
        server.handle_error = lambda *_: None  # A client may hang up.
        server.files = {"model.zip": archive(VOSK_CONTENTS)} if kind == "vosk" else dict(FILES)
        sources, contents = [f"http://127.0.0.1:{server.server_port}/"], VOSK_CONTENTS if kind == "vosk" else {}
        server.model = Model(kind, kind.title(), "free", 2, sources, _sums(server.files), _sums(contents))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


def first_bytes(server):
    """Of each request for the weights."""
    return [first for name, first in server.asked if name != "tokenizer.json"]
