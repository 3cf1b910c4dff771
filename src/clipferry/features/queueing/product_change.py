"""Keeps the queue true when a clip is given to another product, or to none."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from clipferry.domain.clips.product import Options, Product, ProductFolder
from clipferry.domain.planning.plan import PlanContext, plan
from clipferry.domain.planning.planned import Choices, PlannedClip
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.problems import Problem, Refusal, uploads
from clipferry.domain.queue.tasks import CAN_CANCEL, Status
from clipferry.domain.settings import Settings
from clipferry.domain.text.template_library import Library
from clipferry.features.queueing import control
from clipferry.features.queueing.commands import ActOnTasks, StartUpload
from clipferry.features.queueing.enqueue import enqueue
from clipferry.features.queueing.identify import identify, identify_clips
from clipferry.features.queueing.preview import plan_context
from clipferry.features.queueing.problems import (
    CLIP_ON_ITS_WAY,
    OWN_TEXT_REPLACED,
    PUBLISHED_AS_OTHER,
    TAKEN_OFF_QUEUE,
)
from clipferry.features.queueing.scan import scan
from clipferry.media.clips import examine
from clipferry.store.database import Database
from clipferry.store.repositories.tasks import Task
from clipferry.store.team.access import Access
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn

_STOPPED = (Status.PAUSED, Status.FAILED, Status.CANCELLED)


@dataclass
class QueueChange:
    task_ids: list[str] = field(default_factory=list)
    """Those that were written anew, or cancelled."""
    problems: list[Problem] = field(default_factory=list)


def change_product(database: Database, video: Path, settings: Settings, random: Random) -> QueueChange:
    """Gives the tasks of this content the product that `video` lies in. Raises `Refusal`."""
    change = QueueChange()
    fingerprints = _fingerprints(database, [video])
    with database.read() as tx:
        if not _tasks_of(tx, fingerprints):
            return change
    for folder in identify(database, [found for found in scan([video]) if isinstance(found, ProductFolder)]):
        with database.write(*Turn) as tx:
            for task in _tasks_of(tx, fingerprints):
                is_other = task.path != video and not _is_written_for(task, folder.product)
                if is_other and task.status is not Status.COMPLETED:
                    _require_settled(task)
                    change.task_ids.append(task.id)
                    change.problems += _write_anew(tx, task, folder, settings, random)
                    continue
                # From its new folder, a published clip counts as showing old details, which an edit mends.
                if task.path != video and tx.using(Access).rights().may_publish(task.channel_id):
                    tx.tasks.move(task.id, video)
                if is_other and task.video_id:
                    change.problems.append(_published(task))
    return change


def withdraw(database: Database, videos: Sequence[Path]) -> QueueChange:
    """Cancels what is queued of these files' content. Raises `Refusal`."""
    fingerprints = _fingerprints(database, videos)
    with database.write() as tx:
        tasks = _tasks_of(tx, fingerprints)
        queued = [task for task in tasks if task.status in CAN_CANCEL]
        for task in queued:
            _require_settled(task)
        if queued:
            control.act(tx, ActOnTasks(action="cancel", task_ids=tuple(task.id for task in queued)))
    said = [TAKEN_OFF_QUEUE(file=task.path.name) for task in queued]
    said += [_published(task) for task in tasks if task.video_id]
    return QueueChange([task.id for task in queued], said)


def _fingerprints(database: Database, videos: Sequence[Path]) -> list[str]:
    return [clip.fingerprint for clip in identify_clips(database, [examine(video) for video in videos])]


def _is_written_for(task: Task, product: Product) -> bool:
    """Two products may have one name, and so one key."""
    link = task.recipe.with_product(product, task.created_at).values["shopee_link"]
    return (task.product_key, task.recipe.values.get("shopee_link")) == (product.key, link)


def _tasks_of(tx: Transaction, fingerprints: list[str]) -> list[Task]:
    tasks = tx.tasks.with_fingerprints(fingerprints).values()
    return [task for task in tasks if task.status is Status.COMPLETED or not task.is_deleted]


def _require_settled(task: Task) -> None:
    """Until YouTube has answered, it is not known whether there is a video with the old text."""
    if task.final_sent or (task.problem and task.problem.code in uploads.IN_DOUBT):
        raise Refusal(CLIP_ON_ITS_WAY(file=task.path.name, product=task.product_name))


def _published(task: Task) -> Problem:
    return PUBLISHED_AS_OTHER(file=task.path.name, title=task.metadata.title, product=task.product_name)


def _write_anew(
    tx: Transaction, task: Task, folder: ProductFolder, settings: Settings, random: Random
) -> list[Problem]:
    """As cancelling and adding it again would, but it keeps its place. A refused one leaves the queue."""
    may_publish = tx.using(Access).rights().may_publish(task.channel_id)
    if not may_publish:
        # An editor's change withdraws the approval, and only then may an editor cancel.
        tx.tasks.update(task.id, status=Status.AWAITING_APPROVAL)
    tx.tasks.update(task.id, status=Status.CANCELLED, worker=None, problem=None)
    known = plan_context(tx, [folder])
    planned = _planned(tx, task, folder, known, settings)
    start = StartUpload(videos=(planned,))
    if refused := enqueue(tx, start, settings, random).refused:
        tx.tasks.delete([task.id])
        return [refused[0].problem, TAKEN_OFF_QUEUE(file=task.path.name)]
    stays_stopped = task.status in (_STOPPED if may_publish else [Status.CANCELLED])
    stopped = {"status": task.status, "problem": task.problem} if stays_stopped else {}
    tx.tasks.update(task.id, batch_id=task.batch_id, position=task.position, **stopped)
    if _loses_own_text(task.recipe, planned.recipe, known.library):
        return [OWN_TEXT_REPLACED(file=task.path.name, old=task.metadata.title, new=planned.metadata.title)]
    return []


def _loses_own_text(old: Recipe, new: Recipe, library: Library) -> bool:
    """Text that no template gives was written by the seller."""
    number, templates = int(old.values.get("video_number", 1)), library.all()
    titles = {new.title, *(template.title_for(number) for template in templates)}
    descriptions = (new.description, *(template.description for template in templates))
    return old.title not in titles or not old.description.endswith(tuple(filter(None, descriptions)))


def _planned(
    tx: Transaction, task: Task, folder: ProductFolder, known: PlanContext, settings: Settings
) -> PlannedClip:
    """With the new product's text, and the task's channel, privacy, time and chosen frame."""
    thumbnail = task.extras.thumbnail
    is_frame_chosen = thumbnail and not thumbnail.picture and not task.extras.auto_thumbnail
    kept = Options(
        channel=task.channel_id,
        made_for_kids=task.metadata.made_for_kids,
        thumbnail=thumbnail if is_frame_chosen else None,
        unscheduled=True,
    )
    again = frozenset(entry.clip.path for entry in folder.clips if entry.picked and task.copy)
    choices = Choices(for_all=kept, upload_again=again)
    (planned,) = plan([folder], choices, known, settings, tx.now)
    recipe = planned.recipe.model_copy(update={"rule": task.recipe.rule})
    timing = task.metadata.model_dump(include={"privacy", "publish_at"})
    metadata, _ = recipe.write(planned.metadata.model_copy(update=timing), tx.now)
    return planned.model_copy(update={"recipe": recipe, "metadata": metadata})
