"""A stand-in for the model hub, on the loopback address."""

import threading
import zlib
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.headers)
        body = self.server.files.get(self.path.rpartition("/")[2], b"")
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", len(body))
        self.send_header("ETag", f'"{zlib.crc32(body):064x}"')
        self.send_header("X-Repo-Commit", self.server.revision)
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        if self.server.victim and "safetensors" in self.path:
            self.wfile.write(body[: len(body) // 10])
            self.server.victim.kill()
        else:
            with suppress(ConnectionError):
                self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(files, revision, downloads):
    """`variables` send a process here. A `victim` is killed while it downloads the weights."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.revision, server.requests, server.victim = dict(files), revision, [], None
        server.variables = {
            "CORRIGO_MODEL_DIR": "",
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HUB_CACHE": str(downloads),
            "HF_HUB_OFFLINE": "0",
            "NO_PROXY": "127.0.0.1",
        }
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield server
        finally:
            server.shutdown()
