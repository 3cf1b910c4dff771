"""Takes what a seller has on this computer into the team."""

from clipferry.features.team.repository import data_import
from clipferry.features.team.session_encryption import seal
from clipferry.store.database import Database
from clipferry.store.files.vault import Vault

_MOVED_KEY = "moved_to_team"
"""The serial of the last clip at the time."""


def clips_to_move(own: Database) -> int:
    with own.read() as tx:
        return 0 if tx.state.get(_MOVED_KEY) == tx.tasks.last_serial() else sum(tx.tasks.counts().values())


def move(own: Database, team: Database, vault: Vault) -> int:
    with team.write() as tx:

        def reseal(channel_id: str, task_id: str, sealed: bytes) -> bytes | None:
            uri = vault.unseal(sealed, task_id)
            return seal(tx, channel_id, task_id, uri) if uri else None

        clips = data_import.move(own, tx, reseal)
    with own.write() as tx:
        tx.state.put(_MOVED_KEY, tx.tasks.last_serial())
    return clips
