"""A server on loopback with small stand-ins for a large model's files. It knows ranges, and can be made to fail."""

import hashlib
import random
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from assistant.speech_models.catalogue import Model

FILES = {"tokenizer.json": b"{}", "model.safetensors": random.Random(0).randbytes(2_000_000)}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path[1:]
        first = int(self.headers.get("Range", "bytes=0-")[6:-1])
        server.asked.append((name, first))
        fault = server.faults.pop(0) if server.faults and name == "model.safetensors" else ""
        whole = {"altered": FILES[name][::-1], "endless": FILES[name] * 3}.get(fault, FILES[name])
        first = 0 if fault == "no ranges" else first
        status = 503 if fault == "down" else 416 if first >= len(whole) else 206 if first else 200
        data = whole[first:] if status < 300 else b""
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data[: 1 << 19] if fault in ("cut", "stall") else data)
        if fault == "stall":
            server.closing.wait()

    def log_message(self, *arguments):
        pass


@contextmanager
def model_server():
    """Each of its `faults` spoils one request for the weights. `asked` has each file's name and first byte."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked, server.faults, server.closing = [], [], threading.Event()
        server.handle_error = lambda *_: None  # A client may hang up.
        sums = {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()}
        server.model = Model("parakeet", "Parakeet", "free", 2, [f"http://127.0.0.1:{server.server_port}/"], sums)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
