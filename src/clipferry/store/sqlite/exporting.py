"""A copy of the database for another computer: what the seller made, and no secret."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from alembic.util import CommandError
from loguru import logger
from sqlalchemy import false, select
from sqlalchemy.exc import SQLAlchemyError

from clipferry.domain.clock import Clock
from clipferry.domain.problems import Problem, Refusal
from clipferry.store.files.backups import copy_database, revision_of
from clipferry.store.repositories import state
from clipferry.store.sqlite.database import SqliteDatabase
from clipferry.store.tables import REVISION
from clipferry.store.tables.full_schema import schema
from clipferry.store.transaction import Transaction

LEFT_BEHIND = (
    # Commands may quote anything that was typed.
    "messages",
    # These belong to a sign-in, or to a secret in the vault.
    *("accounts", "playlists", "video_views", "holds", "webhooks", "webhook_deliveries"),
    # These describe this computer's files. A watch on two computers could also post a clip from both.
    *("machine_state", "known_files", "watches", "watched_files", "watched_contents"),
)
LOCAL_KEYS = (
    *state.MACHINES_OWN,
    *(state.COMMITS_KEY, state.CHANGED_KEY, state.FOLDER_KEY, state.RECEIPTS_SIZE_KEY, state.RECONCILE_KEY),
    *(state.UNRECORDED_KEY, state.SENT_ELSEWHERE_KEY, state.NO_THUMBNAILS_KEY, state.CLOCK_OFFSET_KEY),
    *("pace", "search_edition", "recovery_pause", "moved_to_team", "playlist_privacy"),
)
"""How the keys of `tx.state` begin that are true of one computer or one sign-in only."""
_LOST_SESSION = bytes(1)
"""No vault opens it. The engine then takes the session for gone, and looks for the video on the channel."""


def export_database(database: Path, target: Path) -> None:
    """`target`'s folder must be private: the secrets are there until this returns."""
    draft = target.with_suffix(".draft")
    copy_database(database, draft, as_one_file=True)
    with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
        copy.execute("PRAGMA synchronous = OFF")
        copy.execute(
            "UPDATE tasks SET session = ? WHERE session IS NOT NULL AND final_sent", (_LOST_SESSION,)
        )
        copy.execute(
            "UPDATE tasks SET session = NULL, session_opened_at = NULL, bytes_sent = 0, bytes_confirmed = 0"
            " WHERE session IS NOT NULL AND NOT final_sent"
        )
        copy.execute("UPDATE tasks SET status = 'pending', worker = NULL WHERE status = 'active'")
        for table in LEFT_BEHIND:
            copy.execute(f"DELETE FROM {table}")
        copy.executemany("DELETE FROM system_state WHERE instr(key, ?) = 1", zip(LOCAL_KEYS))
        # A new file holds only live rows: deleted ones stay readable in the old one's free pages.
        copy.execute("VACUUM INTO ?", (str(target),))
    draft.unlink()


@contextmanager
def open_export(path: Path, clock: Clock, if_damaged: Problem, if_newer: Problem) -> Iterator[Transaction]:
    """Reads an exported database, brought up to this release's tables. `path` is a copy, and is changed."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            # The whole check, since damage that is met later would be blamed on this computer's database.
            is_whole = connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        if not (revision := is_whole and revision_of(path, check=False)):
            raise Refusal(if_damaged)
        if revision > REVISION:
            raise Refusal(if_newer)
        with closing(SqliteDatabase(path, clock, is_draft=True)) as database, database.read() as tx:
            for table in schema.tables.values():
                tx.connection.execute(select(*table.c).where(false()))
            yield tx
    except (sqlite3.Error, SQLAlchemyError, CommandError, LookupError, TypeError, ValueError) as error:
        logger.warning("backup_file.damaged", error=type(error).__name__)
        raise Refusal(if_damaged) from error
