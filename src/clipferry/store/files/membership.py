"""Whether a data folder has joined a team, and so which database it opens."""

import json
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import UUID, uuid4

from clipferry.domain.clock import Clock, system_clock
from clipferry.domain.problems import Problem, Refusal, data, server
from clipferry.store.files.atomic_write import write_atomically
from clipferry.store.files.folder_identity import FolderIdentity
from clipferry.store.files.vault import Vault

if TYPE_CHECKING:
    from clipferry.store.postgres.database import PostgresDatabase

_ENTRY = "team"


class Membership:
    """The member's URL holds a password, so it is in the vault. A marker says that it is there."""

    def __init__(self, marker: Path, vault: Vault) -> None:
        self._marker = marker
        self._machine_file = marker.with_name("machine-id")
        self._identity_file = marker.with_name("machine-identity.json")
        self._vault = vault

    @property
    def is_joined(self) -> bool:
        return self._marker.exists()

    def machine(self) -> str:
        """Made when it is first asked for. It lasts until the team is left."""
        if not (machine := self._stored_machine()):
            self._store_machine(machine := self._marked_machine() or str(uuid4()))
        return machine

    def repair(self) -> list[Problem]:
        """The machine's id is in two files, so either is written again from the other."""
        is_stored, is_marked = self._stored_machine(), self._marked_machine()
        if not (is_stored and is_marked):
            self._store_machine(self.machine())
        damaged = [
            path for path, ok in ((self._machine_file, is_stored), (self._marker, is_marked)) if not ok
        ]
        return [data.FILE_REBUILT(file=str(path)) for path in damaged]

    def renew_machine_if_copied(self) -> bool:
        """Two computers with one id would take each other's running uploads for their own dead ones."""
        self.machine()
        here, last = FolderIdentity.of(self._machine_file), None
        with suppress(OSError, ValueError, TypeError):
            last = FolderIdentity(**json.loads(self._identity_file.read_bytes()))
        if is_copy := last is not None and here.is_copy_of(last):
            self._store_machine(str(uuid4()))
            here = FolderIdentity.of(self._machine_file)
        if last is None or not here.is_same(last):
            write_atomically(self._identity_file, json.dumps(here._asdict()).encode())
        return is_copy

    def url(self) -> str:
        if not (entry := self._vault.get(_ENTRY)):
            self._vault.require_intact(_ENTRY)
            raise Refusal(server.MEMBERSHIP_LOST(file=str(self._marker)))
        return str(entry["url"])

    def certificate(self) -> str | None:
        """What the server's certificate is verified against, if the join code held one."""
        return (self._vault.get(_ENTRY) or {}).get("certificate")

    def open(
        self, url: str | None = None, clock: Clock = system_clock, certificate: str | None = None
    ) -> "PostgresDatabase":
        """The team that was joined, or the one at `url`. The server's clock stands in for the system's."""
        if not find_spec("psycopg"):
            raise Refusal(server.NO_TEAM_EXTRA())
        from clipferry.store.postgres.database import PostgresDatabase

        if url is None:
            url, certificate = self.url(), self.certificate()
        trusted = self._as_file(certificate) if certificate else None
        return PostgresDatabase(url, self.machine(), None if clock is system_clock else clock, trusted)

    def join(self, url: str, certificate: str | None = None) -> None:
        """Takes effect when the data folder is next opened."""
        self._vault.put(_ENTRY, {"url": url, "certificate": certificate})
        write_atomically(self._marker, json.dumps({"machine": self.machine()}).encode())

    def leave(self) -> None:
        self._marker.unlink(missing_ok=True)
        self._vault.remove(_ENTRY)
        # What the server still keeps under this id belongs to the old login.
        self._machine_file.unlink(missing_ok=True)
        self._identity_file.unlink(missing_ok=True)

    def _stored_machine(self) -> str | None:
        with suppress(FileNotFoundError, ValueError):
            return str(UUID(self._machine_file.read_text("ascii").strip()))
        return None

    def _marked_machine(self) -> str | None:
        with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
            return str(UUID(str(json.loads(self._marker.read_bytes())["machine"])))
        return None

    def _store_machine(self, machine: str) -> None:
        self._identity_file.unlink(missing_ok=True)
        write_atomically(self._machine_file, machine.encode())
        if self.is_joined:
            write_atomically(self._marker, json.dumps({"machine": machine}).encode())

    def _as_file(self, certificate: str) -> Path:
        """The driver takes only a path."""
        content = certificate.encode()
        path = self._marker.with_name(f"server-{sha256(content).hexdigest()[:16]}.crt")
        if not path.exists() or path.read_bytes() != content:
            write_atomically(path, content)
        return path
