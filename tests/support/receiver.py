"""Another program's end of a webhook, on loopback."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

AUTOMATION = Path(__file__).parents[2] / "docs" / "automation.md"


def documented(language):
    return re.search(rf"```{language}\n(.*?)```", AUTOMATION.read_text(encoding="utf-8"), re.DOTALL)[1]


class Received(NamedTuple):
    path: str
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    def is_genuine(self, secret):
        """By the code that the docs give."""
        exec(documented("python"), names := {})
        return names["is_genuine"](secret, self.headers, self.body)


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.received = []
        self.status = 204
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    @property
    def types(self):
        return [each.json["type"] for each in self.received]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(Received(self.path, self.headers, body))
        self.server.answering.wait(60)
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass
