"""Whether a data folder has joined a team, and so which database it opens."""

import json
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from clipferry.domain.clock import Clock, system_clock
from clipferry.domain.problems import Refusal, server
from clipferry.store.files import write_atomically
from clipferry.store.vault import Vault

if TYPE_CHECKING:
    from clipferry.store.postgres.database import PostgresDatabase

_ENTRY = "team"


class Membership:
    """The member's URL holds a password, so it is in the vault. A marker says that it is there."""

    def __init__(self, marker: Path, vault: Vault) -> None:
        self._marker = marker
        self._machine_file = marker.with_name("machine-id")
        self._vault = vault

    @property
    def is_joined(self) -> bool:
        return self._marker.exists()

    def machine(self) -> str:
        """Made when it is first asked for. It outlasts leaving a team."""
        with suppress(FileNotFoundError):
            if kept := self._machine_file.read_text("ascii", "ignore").strip():
                return kept
        write_atomically(self._machine_file, (made := str(uuid4())).encode())
        return made

    def url(self) -> str:
        if not (entry := self._vault.get(_ENTRY)):
            raise Refusal(server.MEMBERSHIP_LOST(file=str(self._marker)))
        return str(entry["url"])

    def open(self, url: str | None = None, clock: Clock = system_clock) -> "PostgresDatabase":
        """The team that was joined, or the one at `url`. The server's clock stands in for the system's."""
        if not find_spec("psycopg"):
            raise Refusal(server.NO_TEAM_EXTRA())
        from clipferry.store.postgres.database import PostgresDatabase

        chosen = self.url() if url is None else url
        return PostgresDatabase(chosen, self.machine(), None if clock is system_clock else clock)

    def join(self, url: str) -> None:
        """Takes effect when the data folder is next opened."""
        self._vault.put(_ENTRY, {"url": url})
        write_atomically(self._marker, json.dumps({"machine": self.machine()}).encode())

    def leave(self) -> None:
        self._marker.unlink(missing_ok=True)
        self._vault.remove(_ENTRY)
