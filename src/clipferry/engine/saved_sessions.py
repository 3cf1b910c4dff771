"""What is stored of an upload session, sealed: by this computer's vault, or with a team's key."""

from typing import NamedTuple

from clipferry.engine.context import Context
from clipferry.lazy import lazy_imports
from clipferry.store.repositories.tasks import Task
from clipferry.store.transaction import Transaction

with lazy_imports():
    from clipferry.store.team import session_encryption


class SavedSession(NamedTuple):
    uri: str
    digest: str = ""
    """In a team, of the whole file: another computer's copy of it may bear another time."""


def seal(context: Context, tx: Transaction, task: Task, saved: SavedSession) -> bytes:
    if tx.fleet:
        return session_encryption.seal(tx, task.channel_id, task.id, "\n".join(saved))
    return context.vault.seal(saved.uri, task.id)


def unseal(context: Context, task: Task) -> SavedSession:
    """Its URI is empty where it cannot be read."""
    if context.database.machine:
        with context.database.read() as tx:
            if secret := session_encryption.unseal(tx, task.channel_id, task.id, task.session or b""):
                return SavedSession(*secret.split("\n", 1))
    return SavedSession(context.vault.unseal(task.session or b"", task.id) or "")
