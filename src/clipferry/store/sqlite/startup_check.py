"""At every start: has the database gone back in time, or has the folder been copied or moved?"""

from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import func, select

from clipferry.domain.problems import data
from clipferry.domain.queue.tasks import Status
from clipferry.domain.topics import Topic
from clipferry.store.files.folder_identity import FolderIdentity
from clipferry.store.files.receipts import Receipt, Receipts
from clipferry.store.repositories import recovery_pause
from clipferry.store.repositories.state import CHANGED_KEY, COMMITS_KEY, FOLDER_KEY
from clipferry.store.sqlite.commit_counter import CommitFile
from clipferry.store.sqlite.restoring import catch_up
from clipferry.store.tables.queue import tasks, upload_history
from clipferry.store.transaction import Transaction


class StartupCheck:
    """Takes its evidence when it is made, which must be before the database is read."""

    def __init__(self, database: Path, commits: CommitFile, receipts: Receipts) -> None:
        self._database = database
        self._receipts = receipts
        self._here = FolderIdentity.of(database.with_suffix(".id"))
        # A receipt is written before its commit, so it proves only the commit before that one.
        self._proven_commits = max(commits.read() or 0, receipts.last_commit_number() - 1)

    def passes(self, tx: Transaction) -> bool:
        """The ordinary case, which costs two rows."""
        last = _last_folder(tx)
        return last is not None and last.is_same(self._here) and not self._is_behind(tx)

    def repair(self, tx: Transaction) -> None:
        if self.passes(tx):
            return
        last, folder = _last_folder(tx), str(self._database.parent)
        is_used = any(tx.connection.scalar(select(table.c.id).limit(1)) for table in (tasks, upload_history))
        if self._is_behind(tx) or _lacks_uploads(tx, self._receipts):
            notice = data.DATA_ROLLED_BACK(file=str(self._database))
        elif not last or not is_used:
            notice = None
        elif last.is_same_place(self._here):
            notice = data.FOLDER_REPLACED(folder=folder)
        else:
            notice = data.FOLDER_MOVED(folder=folder)
        if notice:
            catch_up(tx, tx.connection.scalar(select(func.max(tasks.c.touched_at))), self._receipts)
            tx.state.add_notice(notice)
            recovery_pause.begin(tx, only_public=notice.code == data.FOLDER_MOVED.code)
        self.accept(tx)

    def accept(self, tx: Transaction) -> None:
        """Marks a database that has caught up as this folder's, and as later than all before it."""
        tx.state.put(FOLDER_KEY, self._here._asdict())
        tx.state.put(COMMITS_KEY, number := max(_commits(tx), self._proven_commits) + 1)
        tx.state.put(CHANGED_KEY + Topic.EVERYTHING, number)

    def _is_behind(self, tx: Transaction) -> bool:
        return _commits(tx) < self._proven_commits


def _commits(tx: Transaction) -> int:
    return tx.state.get(COMMITS_KEY) or 0


def _last_folder(tx: Transaction) -> FolderIdentity | None:
    stored = tx.state.get(FOLDER_KEY)
    return FolderIdentity(**stored) if stored else None


def _lacks_uploads(tx: Transaction, receipts: Iterable[Receipt]) -> bool:
    """For a database whose commits are unnumbered or another folder's. It reads every receipt."""
    known = tx.history.keys()
    missing = (each for each in receipts if each.key not in known)
    # A crash between a receipt and its commit leaves the task at its very end.
    ending = (
        (task := tx.tasks.get(each.task_id)) and (task.final_sent or task.status is Status.ACTIVE)
        for each in missing
    )
    return not all(ending)
