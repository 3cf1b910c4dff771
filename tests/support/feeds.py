"""A publisher with keys made on the spot, whose feed is served on loopback."""

import io
import json
import sys
import tarfile
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from clipferry.desktop import update_handover
from clipferry.features.updates import service as updates_service
from clipferry.features.updates import trial_run
from clipferry.features.updates.version_store import PROGRAM
from packager import feed
from tests.support.certificates import self_signed

NOTES = {"en": "<b>Faster</b> uploads", "th": "อัปโหลดเร็วขึ้น"}


class Publisher:
    def __init__(self, folder, port=0):
        self.folder, self.keys, self.site = folder, folder / "keys", folder / "site"
        self.root = self.keys / "1.root.json"
        if not self.root.exists():
            feed.make_keys(self.keys)
        self.requests, self.tunnels = [], []
        self.cuts_after = None
        self.knows_ranges = True
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._server.publisher = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01]).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def act_as_office_proxy(self):
        """From now on it answers inside a tunnel too. Returns the certificate, which is its own."""
        self.tls = self_signed(file := self.folder / "office.pem")
        return file

    def archive(self, version):
        return self.folder / f"clipferry-{version}-{updates_service.this_platform()}.tar.gz"

    def publish(self, version, **options):
        """Returns the archive as it is served."""
        archive, roots = self.archive(version), sorted(self.keys.glob("*.root.json"))
        feed.sign([archive], NOTES, self.keys / "feed.pem", roots, self.site, **options)
        return self.site / archive.name

    def publish_stand_in(self, version, code=None, name=f"clipferry/{PROGRAM}", **options):
        """A few lines of Python in place of the program."""
        program = (code or answering(version)).encode()
        member = tarfile.TarInfo(name)
        member.size, member.mode = len(program), 0o755
        with tarfile.open(self.archive(version), "w:gz") as packed:
            packed.addfile(member, io.BytesIO(program))
        return self.publish(version, **options)


def answering(version):
    return f"print({json.dumps({'version': version})!r})"


class _Handler(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        publisher = self.server.publisher
        publisher.tunnels.append(self.path)
        self.send_response(200)
        self.end_headers()
        with suppress(OSError), publisher.tls.wrap_socket(self.connection, server_side=True) as inside:
            _Handler(inside, self.client_address, self.server)

    def do_GET(self):
        publisher = self.server.publisher
        publisher.requests.append((self.path, dict(self.headers)))
        file = publisher.site / self.path.rpartition("/")[2]
        if not file.is_file():
            self.send_error(404)
            return
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if publisher.knows_ranges else 0
        body = file.read_bytes()[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body[: publisher.cuts_after] if file.suffix == ".gz" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """Makes this process a built app that trusts the publisher."""
    with closing(Publisher(tmp_path / "publisher")) as publisher:
        (given := tmp_path / "bundle" / "update").mkdir(parents=True)
        (given / "feed.json").write_text(json.dumps({"url": publisher.url}))
        (given / "root.json").write_bytes(publisher.root.read_bytes())
        for module in (updates_service, update_handover):
            monkeypatch.setattr(module, "bundled", lambda _: given.parent)
            monkeypatch.setattr(module, "__version__", "1.0.0")
        monkeypatch.setattr(sys, "frozen", True, raising=False)
        # Windows runs no script by itself.
        usual = trial_run.trial_command
        monkeypatch.setattr(
            trial_run, "trial_command", lambda program: [sys.executable, "-IS", *usual(program)]
        )
        yield publisher
