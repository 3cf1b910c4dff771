"""Queues the new clips of one watched folder."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from loguru import logger

from clipferry.domain.clips.clip import VIDEO_SUFFIXES, Clip
from clipferry.domain.clips.product import ProductFolder, SkipCode, Skipped
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.problems import Level, Problem, files, plans
from clipferry.features.queueing.service import StartUpload
from clipferry.features.watching.folder_index import FolderIndex, FolderSnapshot
from clipferry.features.watching.import_steps import ImportSteps
from clipferry.features.watching.model import Watch, WatchedFile
from clipferry.features.watching.newer_types import known_suffixes, mark_all_known, offer_passed_over
from clipferry.features.watching.problems import CLIP_PASSED_OVER, CLIP_REPLACED, CLIP_STUCK, CLIP_UNFILLED
from clipferry.features.watching.repository import Watches
from clipferry.intake.folders import printable
from clipferry.media.unused_files import why_unused
from clipferry.store.database import Database
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn

_PLAN_AGAIN = timedelta(minutes=1)
"""What mends a clip may lie outside its folder: a channel, a template, a program that lets the file go."""
_BLANK_END_BYTES = 64 * 1024
_PASSING = (files.CLIP_UNREADABLE, files.CLIP_BEING_COPIED)


@dataclass
class _Reading:
    """What was found in a folder. It is kept, so that no file is probed twice."""

    snapshot: FolderSnapshot
    planned_at: datetime
    product: ProductFolder | None = None
    clips: dict[str, Clip] = field(default_factory=dict)
    problems: dict[str, Problem] = field(default_factory=dict)


class FolderWatcher:
    def __init__(self, watch: Watch, database: Database, queueing: ImportSteps) -> None:
        self._watch = watch
        self._database = database
        self._queueing = queueing
        self._index = FolderIndex(watch.folder)
        self._readings: dict[str, _Reading] = {}
        self._unsettled: set[str] = set()
        with database.read() as tx:
            self._seen = tx.using(Watches).files(watch)
            self._suffixes = known_suffixes(tx, watch)

    def look(self, now: datetime) -> bool:
        """Returns whether the folder can be reached."""
        snapshots = self._index.look(now, self._unsettled)
        if not snapshots:
            return False
        if not self._suffixes.issuperset(VIDEO_SUFFIXES):
            self._take_stock_of_newer_types(snapshots)
        for snapshot in snapshots:
            if snapshot.is_quiet and (reading := self._due(snapshot, now)):
                self._judge(reading)
                self._readings[snapshot.place] = reading
        if not self._index.unreadable:
            for place in self._seen.keys() - {snapshot.place for snapshot in snapshots}:
                self._save(place, {})
        return True

    def _take_stock_of_newer_types(self, snapshots: list[FolderSnapshot]) -> None:
        self._seen |= offer_passed_over(self._database, self._watch, snapshots, self._seen, self._suffixes)
        # The old files of a folder that cannot be read would look new on the day that it can.
        if not self._index.unreadable:
            with self._database.write() as tx:
                mark_all_known(tx, self._watch)
            self._suffixes.update(VIDEO_SUFFIXES)

    def _due(self, snapshot: FolderSnapshot, now: datetime) -> _Reading | None:
        last = self._readings.get(snapshot.place)
        if not last or last.snapshot is not snapshot:
            return self._read(snapshot, now)
        if snapshot.place not in self._unsettled or abs(now - last.planned_at) < _PLAN_AGAIN:
            return None
        passing = (clip for clip in last.clips.values() for kind in _PASSING if kind.among(clip.problems))
        if not all(map(_ends_blank, passing)):
            return self._read(snapshot, now)
        last.planned_at = now
        return last

    def _read(self, snapshot: FolderSnapshot, now: datetime) -> _Reading:
        seen, reading = self._seen.get(snapshot.place, {}), _Reading(snapshot, now)
        new = {
            name: path
            for name, path in snapshot.videos.items()
            if name not in seen or seen[name].stamp != snapshot.files[path].stamp
        }
        for found in self._queueing.scan(list(new.values())) if new else ():
            if isinstance(found, ProductFolder):
                reading.product = found
                reading.clips = {entry.clip.path.name: entry.clip for entry in found.clips if entry.picked}
            elif found.code is not SkipCode.DISABLED:
                reading.problems |= dict.fromkeys(_concerned(found, new), found.problem)
        for name, clip in reading.clips.items():
            if name in seen and seen[name].is_settled:
                reading.problems[name] = CLIP_REPLACED(file=name)
            elif (clip.facts or files.CLIP_BEING_COPIED.among(clip.problems)) and _ends_blank(clip):
                reading.problems[name] = CLIP_UNFILLED(file=name)
        return reading

    def _judge(self, reading: _Reading) -> None:
        snapshot, seen = reading.snapshot, self._seen.get(reading.snapshot.place, {})
        videos = snapshot.videos
        stamps = {name: snapshot.files[path].stamp for name, path in videos.items()}
        # Only the plan tells apart clips that have the same samples.
        plan = self._plan(reading)
        known = self._not_new(planned.clip for planned in plan)
        offered = self._still_offered(reading, seen)
        problems, ready = reading.problems | offered, []
        for planned in plan:
            clip, name = planned.clip, planned.clip.path.name
            if name in problems or clip.fingerprint in known:
                continue
            if error := next((each for each in planned.problems if _needs_person(each)), None):
                problems[name] = error
            # One that has changed since the folder was quiet is being written again.
            elif stamps.get(name) == f"{clip.size}:{clip.mtime_ns}":
                ready.append(planned)

        settled = {planned.clip.path.name for planned in plan if planned.clip.fingerprint in known}
        settled -= offered.keys()
        now_seen = {}
        for name in videos:
            if name in settled or any(planned.clip.path.name == name for planned in ready):
                now_seen[name] = WatchedFile(True, stamps[name])
            elif name in seen or name in problems:
                now_seen[name] = seen.get(name, WatchedFile(False))._replace(problem=problems.get(name))
        self._save(snapshot.place, now_seen | _unsupported_videos(snapshot), ready)

        if all(name in self._seen.get(snapshot.place, ()) for name in videos) and not any(
            each.problem or not each.is_settled for each in self._seen.get(snapshot.place, {}).values()
        ):
            self._unsettled.discard(snapshot.place)
            reading.product, reading.clips = None, {}
        else:
            self._unsettled.add(snapshot.place)

    def _still_offered(self, reading: _Reading, seen: Mapping[str, WatchedFile]) -> dict[str, Problem]:
        """The passed-over clips that the user has not queued by hand."""
        offered = {
            name: each.problem
            for name, each in seen.items()
            if each.problem and each.problem.code == CLIP_PASSED_OVER.code
        }
        if not offered:
            return {}
        with self._database.read() as tx:
            queued = tx.using(Watches).ever_queued(clip.fingerprint for clip in reading.clips.values())
        taken = {name for name, clip in reading.clips.items() if clip.fingerprint in queued}
        return {name: problem for name, problem in offered.items() if name not in taken}

    def _plan(self, reading: _Reading) -> Sequence[PlannedClip]:
        if reading.product is None:
            return ()
        return self._queueing.preview([self._watch.terms.beneath(reading.product)])

    def _not_new(self, clips: Iterable[Clip]) -> set[str]:
        if not (fingerprints := [clip.fingerprint for clip in clips]):
            return set()
        with self._database.read() as tx:
            return tx.using(Watches).not_new(fingerprints)

    def _save(self, place: str, seen: dict[str, WatchedFile], ready: Sequence[PlannedClip] = ()) -> None:
        """Queues and remembers in one transaction, which is opened only when there is something to write."""
        before = self._seen.get(place, {})
        if seen == before:
            return
        with self._database.write(*Turn) as tx:
            watches = tx.using(Watches)
            if self._watch not in watches.all():
                return
            seen |= self._queue(tx, ready)
            watches.save_files(self._watch, place, seen)
            for name, (_, _, problem) in seen.items():
                told = before[name].problem if name in before else None
                if problem and (told is None or told.code != problem.code):
                    logger.warning("watch.stuck", code=problem.code)
                    tx.state.add_notice(CLIP_STUCK(file=str(Path(place, name))))
            if any(each.problem for each in before.values()):
                withdraw_notice(tx)
        self._seen[place] = seen
        if not seen:
            del self._seen[place]

    def _queue(self, tx: Transaction, ready: Sequence[PlannedClip]) -> dict[str, WatchedFile]:
        """Returns those that were refused after all."""
        known = tx.using(Watches).not_new(planned.clip.fingerprint for planned in ready)
        if not (new := tuple(planned for planned in ready if planned.clip.fingerprint not in known)):
            return {}
        result = self._queueing.start(tx, StartUpload(videos=new))
        logger.info("watch.queued", clips=len(result.queued))
        return {refused.file.name: WatchedFile(False, problem=refused.problem) for refused in result.refused}


def withdraw_notice(tx: Transaction) -> None:
    """Once no clip is stuck any more."""
    watches = tx.using(Watches)
    if not any(watches.stuck(watch) for watch in watches.all()):
        tx.state.dismiss_notice(CLIP_STUCK.code)


def _needs_person(problem: Problem) -> bool:
    return problem.level is Level.ERROR or problem.code == plans.SAME_FOOTAGE.code


def _concerned(skipped: Skipped, videos: Mapping[str, Path]) -> list[str]:
    return [
        name for name, path in videos.items() if skipped.path in (printable(path), printable(path.parent))
    ]


def _unsupported_videos(snapshot: FolderSnapshot) -> dict[str, WatchedFile]:
    kind = files.VIDEO_TYPE_UNSUPPORTED
    names = (printable(path).name for path in snapshot.files if why_unused(path) is kind)
    return {name: WatchedFile(False, problem=kind(files=name)) for name in names}


def _ends_blank(clip: Clip) -> bool:
    """Some programs give a file its full size first, and fill it as the data arrives."""
    try:
        with clip.path.open("rb") as file:
            file.seek(-_BLANK_END_BYTES, os.SEEK_END)
            return not any(file.read(_BLANK_END_BYTES))
    except OSError:
        return False
