"""Finds the clips whose product has changed since their text was written."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from clipferry.bus.results import Changed
from clipferry.domain.clips.product import Product
from clipferry.domain.problems import Refusal, edits
from clipferry.domain.queue.tasks import CAN_PAUSE, UNFINISHED, Status, StepKind, StepStatus
from clipferry.features.watching.commands import LeaveStale, PauseStale
from clipferry.features.watching.outdated_text import StaleClip, StaleProduct, outdated
from clipferry.features.watching.repository import StaleClips
from clipferry.intake.config_file import find_config
from clipferry.intake.folders import list_folder
from clipferry.store.database import Database
from clipferry.store.repositories.tasks import Task
from clipferry.store.transaction import Transaction


def find_stale(
    database: Database, known_folders: Iterable[Path], checkpoint: Callable[[], None]
) -> list[StaleProduct]:
    """A product that has moved is looked for in `known_folders`. `checkpoint` is called for each clip."""
    products = ProductFinder(known_folders)
    found: dict[tuple[str, Path], list[StaleClip]] = {}
    with database.read() as tx:
        clips = tx.using(StaleClips)
        left = clips.left()
        chunks = clips.task_ids(UNFINISHED | {Status.COMPLETED})
        for task in (task for ids in chunks for task in tx.tasks.with_ids(ids)):
            checkpoint()
            is_sent = task.status is Status.COMPLETED
            if is_sent and (not task.video_id or (task.problem and edits.DELETED.among([task.problem]))):
                continue
            folder, product = products.of(task)
            change = outdated(task.recipe, task.metadata, task.created_at, product, tx.now)
            if change and left.get(task.id) != change.signature and not _is_being_edited(tx, task):
                is_scheduled = is_sent and (task.metadata.publish_at or tx.now) > tx.now
                clip = StaleClip(task.id, task.metadata.title, task.status, is_scheduled, change)
                found.setdefault((product.name if product else task.product_name, folder), []).append(clip)
    return [StaleProduct(name, folder, tuple(stale)) for (name, folder), stale in found.items()]


def leave(tx: Transaction, command: LeaveStale) -> None:
    for task in tx.tasks.with_ids(command.signatures):
        tx.using(StaleClips).leave(task.id, command.signatures[task.id])


def pause(tx: Transaction, command: PauseStale) -> Changed:
    paused = [
        changed
        for task_id in command.task_ids
        for changed in tx.tasks.update_all(CAN_PAUSE, "task", task_id, status=Status.PAUSED, worker=None)
    ]
    tx.activity.add(paused, "paused")
    return Changed(changed=len(paused))


def _is_being_edited(tx: Transaction, task: Task) -> bool:
    """A refresh may wait days for its quota."""
    jobs = tx.jobs.of_tasks([task.id]).get(task.id, [])
    return any(job.kind is StepKind.EDIT and job.status is StepStatus.PENDING for job in jobs)


class ProductFinder:
    """Finds a task's product, also where it has moved. It reads each config file once."""

    def __init__(self, known_folders: Iterable[Path]) -> None:
        self._known_folders = known_folders
        self._read: dict[Path, Product | None] = {}

    def of(self, task: Task) -> tuple[Path, Product | None]:
        folder = task.path.parent
        product = self._in(folder)
        # With another key and without the clip, the folder has been given to another product.
        if product and (product.key == task.product_key or os.path.lexists(task.path)):
            return folder, product
        return self._by_key.get(task.product_key, (folder, None))

    @cached_property
    def _by_key(self) -> dict[str, tuple[Path, Product]]:
        return {found.key: (folder, found) for folder in self._known_folders if (found := self._in(folder))}

    def _in(self, folder: Path) -> Product | None:
        if folder not in self._read:
            self._read[folder] = None
            with suppress(Refusal):
                if found := find_config(list_folder(folder).files):
                    self._read[folder] = found[1].product
        return self._read[folder]
