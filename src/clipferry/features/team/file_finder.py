"""Finds a team's files on this computer, so that it claims only clips that it can read."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from clipferry.domain.clips.drives import NAME, spelling
from clipferry.domain.problems import Refusal, machines, uploads
from clipferry.domain.queue.gate import Wait
from clipferry.engine.clip_file import is_readable, not_here
from clipferry.features.products.service import ProductFolders
from clipferry.features.team.commands import SetDrive
from clipferry.store.database import Database
from clipferry.store.repositories.tasks import Task, located_at
from clipferry.store.team.transaction import in_team

_SAMPLE = 100
_NOT_HERE = (uploads.FILE_AWAY.code, machines.DRIVE_UNKNOWN.code)


class FileFinder:
    """For one look at the disk, in which each folder is listed once."""

    def __init__(self) -> None:
        self._names_in = cache(_names_in)

    def find(self, path: Path) -> Path | None:
        """The readable file of this name, however this computer spells it."""
        if not path.is_absolute():
            return None
        if is_readable(path):
            return path
        found = Path(path.anchor)
        for part in path.parts[1:]:
            is_there = os.path.lexists(found / part)
            if not (name := part if is_there else self._names_in(found).get(spelling(part))):
                return None
            found /= name
        return found if is_readable(found) else None


def locate(database: Database, tasks: Sequence[Task]) -> dict[str, Path]:
    """By task: the files that can be read here. One that is found at a new place is remembered there."""
    finder = FileFinder()
    found = {task.id: path for task in tasks if (path := finder.find(task.path))}
    if missing := [task.id for task in tasks if task.id not in found]:
        with database.read() as tx:
            leads = in_team(tx).places.leads(missing)
        for task_id, places in leads.items():
            if path := next(filter(None, (finder.find(Path(*place)) for place in places)), None):
                found[task_id] = path
    if moved := [task for task in tasks if found.get(task.id, task.path) != task.path]:
        with database.write() as tx:
            for task in moved:
                tx.tasks.move(task.id, found[task.id])
    return found


def check_files_ahead(database: Database, tasks: Sequence[Task]) -> set[str]:
    """Returns the ids of those that can be read here, and passes on the rest."""
    found = locate(database, tasks)
    if missing := [task for task in tasks if task.id not in found]:
        skips = [(task.id, task.channel_id, Wait(not_here(task.path), None)) for task in missing]
        with database.write() as tx:
            in_team(tx).skips.put_all(skips)
    return set(found)


def notice_returned_files(database: Database) -> None:
    """Looks at a sample, and at the next for as long as some are back."""
    while True:
        with database.read() as tx:
            tasks = tx.tasks.with_ids(in_team(tx).skips.sample(_NOT_HERE, _SAMPLE))
        if not (back := locate(database, tasks)):
            return
        with database.write() as tx:
            in_team(tx).skips.withdraw_own(back)


def set_drive(database: Database, command: SetDrive) -> None:
    """Says where this computer has one of the team's shared drives."""
    name = command.name.strip()
    folder = command.folder and Path(os.path.normpath(command.folder.absolute()))
    if not NAME.fullmatch(name):
        raise Refusal(machines.BAD_DRIVE_NAME(name=name[:80]))
    if folder and not os.path.isdir(folder):  # noqa: PTH112 (it raises nothing)
        raise Refusal(machines.DRIVE_MISSING(folder=str(folder)))
    with database.write() as tx:
        if not tx.team:
            raise Refusal(machines.DRIVES_NEED_TEAM())
        tx.team.places.set_drive(name, folder)
        tx.using(ProductFolders).share()
        tx.team.skips.withdraw_own(None)


def placed(task: Task, found: Mapping[str, Path]) -> Task:
    return task._replace(**located_at(found.get(task.id, task.path)))


def _names_in(folder: Path) -> dict[str, str]:
    try:
        return {spelling(entry.name): entry.name for entry in folder.iterdir()}
    except (OSError, ValueError):
        return {}
