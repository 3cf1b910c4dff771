"""What the rest of Clipferry asks of a database: a lone seller's SQLite file, or a team's PostgreSQL."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, Engine

from clipferry.bundle import bundled
from clipferry.domain.problems import Problem
from clipferry.domain.queue.quota import Bucket
from clipferry.domain.topics import Topic
from clipferry.store.files.backups import Backups
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn


class Database(ABC):
    """Whatever cannot reach the data raises `StorageFailure`."""

    engine: Engine
    backups: Backups | None = None
    """None in a team, where backups are the server's job."""
    machine = ""
    """This data folder's id in its team. Empty for a lone seller."""

    @abstractmethod
    def read(self) -> AbstractContextManager[Transaction]:
        """Sees the data as it was at one moment, and waits for no writer."""

    @abstractmethod
    def write(self, *turns: Turn) -> AbstractContextManager[Transaction]:
        """What it has read under its `turns` stays true until it ends. The queue's is the default."""

    @abstractmethod
    def version(self) -> int:
        """Changes with every commit, by this process or another. It costs microseconds."""

    @abstractmethod
    def take_changes(self) -> set[Topic]:
        """What any process has changed since the last call. Only the orchestrator asks."""

    @abstractmethod
    def now(self) -> datetime:
        """The time on the clock that stamps transactions."""

    @abstractmethod
    def restore(self, backup: Path) -> None:
        """No worker may be running. What is replaced becomes a backup itself."""

    @abstractmethod
    def close(self) -> None: ...

    def find_damage(self) -> list[Problem]:
        """For the check-up: it reads everything, and repairs the receipts. A team's is its server's job."""
        return []

    def spend(self, bucket: Bucket, amount: int) -> None:
        with self.write() as tx:
            tx.ledger.spend(bucket, amount)


def migrate(connection: Connection) -> None:
    """Brings the schema up to this release's, inside the connection's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
