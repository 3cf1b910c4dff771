"""A real PostgreSQL on a loopback port of its own, with password logins. Benchmarks use it too."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from itertools import count
from pathlib import Path

import psutil
import psycopg
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from clipferry.store.postgres.database import PostgresDatabase
from tests.support.world import wait_until

OWNER = "agency"
"""May make logins and owns each database, but is no superuser."""
_ADMIN = "postgres"


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    found = debian[-1] if debian else shutil.which(name)
    assert found, "These tests need PostgreSQL 15 or newer. On Debian: sudo apt-get install postgresql"
    return str(found)


def self_signed():
    """A certificate for 127.0.0.1, and its key."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=127.0.0.1")
    now, day = datetime.now(UTC), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), now - day, now + day
        )
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return certificate.public_bytes(Encoding.PEM).decode(), secret.decode()


class Postgres:
    """`with Postgres() as server:` starts one, and leaves nothing behind."""

    def __init__(self, *, durable=False):
        """One that is not durable survives its own death, but not the machine's, and has less memory."""
        self.folder = Path(tempfile.mkdtemp(prefix="clipferry-pg-"))
        self.password = secrets.token_hex(12)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": durable,
            "max_connections": 200,
            "shared_buffers": "128MB" if durable else "32MB",
            "timezone": "Asia/Bangkok",
        }
        self._numbers = count(1)
        self._process = self._template = None
        # PostgreSQL refuses to run as root.
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        self._as_user = {"user": "nobody", "group": 65534, "extra_groups": []} if is_root else {}

    def __enter__(self):
        (password_file := self.folder / "password").write_text(self.password)
        for path in (self.folder, password_file) if self._as_user else ():
            shutil.chown(path, "nobody")
        options = f"-D data -U {_ADMIN} -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync"
        initdb = [program("initdb"), *options.split()]
        subprocess.run(initdb, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self._as_user)
        self.start()
        self.administer(f"CREATE ROLE {OWNER} LOGIN CREATEROLE PASSWORD '{self.password}'")
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def start(self):
        """Returns once it answers. Does nothing if it runs."""
        if self._process:
            return
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        with (self.folder / "log").open("ab") as log:
            command = [program("postgres"), "-D", "data", *settings]
            self._process = subprocess.Popen(command, cwd=self.folder, stderr=log, **self._as_user)
        wait_until(self._answers, 60)

    def kill(self):
        """As a crash would: every process at once, with no goodbye."""
        if not self._process:
            return
        first = psutil.Process(self._process.pid)
        first.suspend()
        children = first.children(recursive=True)
        for process in (*children, first):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._process.wait()
        self._process = None
        wait_until(lambda: all(map(_is_dead, children)))

    @contextmanager
    def encrypted(self):
        """Offers TLS inside the block, and gives its certificate."""
        certificate, key = self_signed()
        for name, content in {"server.crt": certificate, "server.key": key}.items():
            (path := self.folder / "data" / name).write_text(content)
            path.chmod(0o600)
            if self._as_user:
                shutil.chown(path, "nobody")
        self._switch_tls("on")
        try:
            yield certificate
        finally:
            self._switch_tls("off")

    def url(self, database, user=OWNER):
        return f"postgresql://{user}:{self.password}@127.0.0.1:{self.port}/{database}"

    def empty_database(self, template="template0"):
        """Its owner's URL."""
        name = f"team{next(self._numbers)}"
        self.administer(f"CREATE DATABASE {name} OWNER {OWNER} TEMPLATE {template}")
        return self.url(name)

    def migrated_database(self):
        """The same, with the schema in it and no rows."""
        if not self._template:
            url = self.empty_database()
            with closing(PostgresDatabase(url, "template")) as database, database.create():
                self._template = url.rpartition("/")[2]
        return self.empty_database(self._template)

    def drop(self, url):
        """Many databases take long to delete once they have reached the disk."""
        self.administer(f"DROP DATABASE IF EXISTS {url.rpartition('/')[2]} WITH (FORCE)")

    def administer(self, statement, database="postgres"):
        """Runs it as the superuser, and returns its rows."""
        with psycopg.connect(self.url(database, _ADMIN), autocommit=True) as link:
            cursor = link.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def _switch_tls(self, state):
        self.administer(f"ALTER SYSTEM SET ssl = {state}")
        self.administer("SELECT pg_reload_conf()")
        wait_until(lambda: self.administer("SHOW ssl") == [(state,)])

    def _answers(self):
        assert self._process.poll() is None, (self.folder / "log").read_text()
        with suppress(psycopg.OperationalError):
            return self.administer("SELECT 1")


def _is_dead(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
