"""The list of watched folders, and the round that looks at each of them."""

import os
import threading
from contextlib import suppress
from pathlib import Path

from loguru import logger

from clipferry.bus.envelope import new_id
from clipferry.domain.clips.clip import Clip
from clipferry.domain.clock import Clock
from clipferry.domain.problems import Refusal, configs, plans
from clipferry.features.watching.commands import AddWatch, RemoveWatch, WatchAdded
from clipferry.features.watching.folder_index import FolderIndex
from clipferry.features.watching.folder_watcher import FolderWatcher, withdraw_notice
from clipferry.features.watching.import_steps import ImportSteps
from clipferry.features.watching.model import Watch, WatchedFile, WatchView
from clipferry.features.watching.newer_types import WATCHED_TYPES_KEY, mark_all_known
from clipferry.features.watching.problems import FOLDER_AWAY, NOT_A_FOLDER, NOT_WATCHED, OVERLAPS
from clipferry.features.watching.repository import Watches
from clipferry.intake.folders import printable, real_path
from clipferry.media.content_hash import sampled_clip
from clipferry.store.database import Database
from clipferry.store.repositories.identities import Identities
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn


class WatchList:
    def __init__(self, database: Database, clock: Clock, queueing: ImportSteps) -> None:
        self._database = database
        self._clock = clock
        self._queueing = queueing
        self._looking = threading.Lock()
        self._watchers: dict[Watch, FolderWatcher] = {}
        self._away: list[Path] | None = None

    def add(self, command: AddWatch) -> WatchAdded:
        folder = printable(command.folder.absolute())
        if not os.path.isdir(folder):  # noqa: PTH112 (it raises nothing)
            raise Refusal(NOT_A_FOLDER(path=str(folder)))
        folder = real_path(folder) if ".." in folder.parts else folder
        with self._database.read() as tx:
            is_new = _same(tx, folder) is None
        files, clips = self._take_stock(folder) if is_new else ({}, [])
        with self._database.write(*Turn) as tx:
            if command.terms.channel not in tx.accounts.ids():
                raise Refusal(plans.UNKNOWN_CHANNEL(channel=command.terms.channel))
            watches = tx.using(Watches)
            if same := _same(tx, folder):
                watches.save(same.model_copy(update={"terms": command.terms}))
                return WatchAdded(left_alone=0)
            if not is_new:
                raise Refusal(NOT_WATCHED(path=str(folder)))
            watches.save(watch := Watch(id=new_id(), folder=folder, terms=command.terms))
            watches.leave_alone(watch, {clip.fingerprint for clip in clips})
            tx.using(Identities).remember(clips)
            mark_all_known(tx, watch)
            for place, seen in files.items():
                watches.save_files(watch, place, seen)
        return WatchAdded(left_alone=sum(map(len, files.values())))

    def all(self) -> list[WatchView]:
        with self._database.read() as tx:
            watches = tx.using(Watches)
            found = [(watch, watches.stuck(watch)) for watch in watches.all()]
        return [
            WatchView(
                folder=watch.folder,
                terms=watch.terms,
                is_reachable=os.path.isdir(watch.folder),  # noqa: PTH112
                stuck=tuple(stuck),
            )
            for watch, stuck in found
        ]

    def look(self) -> None:
        """One round. It writes nothing unless something has happened."""
        with self._looking:
            with self._database.read() as tx:
                watches = tx.using(Watches).all()
            self._watchers = {
                watch: self._watchers.get(watch) or FolderWatcher(watch, self._database, self._queueing)
                for watch in watches
            }
            self._tell_away([watch.folder for watch in watches if not self._look_at(watch)])

    def _look_at(self, watch: Watch) -> bool:
        try:
            return self._watchers[watch].look(self._clock())
        except Exception:
            logger.exception("watch.crashed")
            return True

    def _tell_away(self, away: list[Path]) -> None:
        if away == self._away:
            return
        with self._database.read() as tx:
            is_told = FOLDER_AWAY.among(tx.state.notices())
        if away or is_told:
            with self._database.write() as tx:
                tx.state.dismiss_notice(FOLDER_AWAY.code)
                if away:
                    tx.state.add_notice(FOLDER_AWAY(path=str(away[0])))
        self._away = away

    def _take_stock(self, folder: Path) -> tuple[dict[str, dict[str, WatchedFile]], list[Clip]]:
        """The clips that are there now, by place and by content, since they may be renamed later."""
        survey = FolderIndex(folder)
        shelves = survey.look(self._clock())
        if survey.unreadable:
            # Its old clips would look new on the day that it can be read.
            raise Refusal(configs.PATH_UNREADABLE(path=str(printable(survey.unreadable[0]))))
        files: dict[str, dict[str, WatchedFile]] = {}
        clips = []
        for shelf in shelves:
            for name, path in shelf.videos.items():
                files.setdefault(shelf.place, {})[name] = WatchedFile(True, shelf.files[path].stamp)
                with suppress(OSError):
                    if shelf.files[path].size:
                        clips.append(sampled_clip(path))
        return files, clips


def remove(tx: Transaction, command: RemoveWatch) -> None:
    watches, folder = tx.using(Watches), Path(os.path.abspath(command.folder))  # noqa: PTH100 (reads no disk)
    # A path that was stored on a Mac has no drive, which Windows has added to `folder`.
    watch = next((each for each in watches.all() if each.folder.absolute() == folder), None)
    if watch is None:
        raise Refusal(NOT_WATCHED(path=str(printable(folder))))
    watches.remove(watch)
    tx.state.remove_all(WATCHED_TYPES_KEY + watch.id)
    withdraw_notice(tx)


def _same(tx: Transaction, folder: Path) -> Watch | None:
    """The watch of this very folder. Refuses one inside or around it, whose terms could differ."""
    real = real_path(folder)
    for watch in tx.using(Watches).all():
        other = real_path(watch.folder)
        if other == real:
            return watch
        if other in real.parents or real in other.parents:
            raise Refusal(OVERLAPS(path=str(folder), other=str(watch.folder)))
    return None
