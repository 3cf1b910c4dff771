"""What a person does for a clip that cannot go on by itself."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from clipferry.domain.clip import VIDEO_SUFFIXES
from clipferry.domain.metadata import CATEGORIES, Privacy, fit_tags
from clipferry.domain.problems import Level, Refusal, plans, uploads
from clipferry.domain.schedule import in_utc
from clipferry.domain.settings import Settings
from clipferry.domain.tasks import CAN_EDIT, Status, StepKind
from clipferry.features.queueing.control import existing
from clipferry.media.fingerprint import fingerprint
from clipferry.messages import commands
from clipferry.messages.responses import Result
from clipferry.store.database import Database
from clipferry.store.tasks import FRESH_START, NO_SESSION
from clipferry.store.transaction import Transaction

_VIDEO_ID = re.compile(r"(?:^|[?&]v=|youtu\.be/|/shorts/|/video/)([A-Za-z0-9_-]{11})(?:$|[/?&#])")


def review(tx: Transaction, command: commands.Review) -> None:
    task = existing(tx, command.task_id)
    if (
        task.status is not Status.NEEDS_REVIEW
        or not task.problem
        or task.problem.code not in uploads.IN_DOUBT
    ):
        raise Refusal(uploads.NOT_IN_REVIEW(file=task.path.name))
    tx.activity.add([task.id], "reviewed")
    if command.verdict == "send_again":
        tx.tasks.update(task.id, status=Status.PENDING, reviewed=True, **NO_SESSION, **FRESH_START)
        tx.jobs.remove(task.id, StepKind.CONFIRM)
        return
    video_id = str(task.problem.values["video_id"]) or None
    if command.video:
        if not (found := _VIDEO_ID.search(command.video.strip())):
            raise Refusal(uploads.BAD_VIDEO_LINK(link=command.video))
        video_id = found[1]
    if video_id and tx.history.recorded([video_id]):
        raise Refusal(uploads.VIDEO_TAKEN(video_id=video_id))
    tx.complete(task, video_id, found=True)


def edit(tx: Transaction, command: commands.EditTask, settings: Settings) -> None:
    task = existing(tx, command.task_id)
    code = task.problem.code if task.problem else None
    if task.status not in CAN_EDIT or task.final_sent or code in uploads.IN_DOUBT:
        raise Refusal(uploads.TOO_LATE_TO_EDIT(file=task.path.name))

    recipe = task.recipe.model_copy(
        update=command.model_dump(include={"title", "description"}, exclude_none=True)
    )
    changes = _changes(command, settings)
    if "publish_at" in changes:
        recipe = recipe.model_copy(update={"rule": None})
    # With no publish time, {date} stays the day on which the clip was queued.
    metadata, problems = recipe.write(task.metadata.model_copy(update=changes), task.created_at)
    if metadata.publish_at and metadata.publish_at <= tx.now and not recipe.rule:
        problems.append(plans.TIME_PASSED(publish_at=metadata.publish_at))
    for problem in problems:
        if problem.level is Level.ERROR:
            raise Refusal(problem)

    # A session holds the text that it was opened with, and a new claim number stops its worker.
    values = NO_SESSION | {"metadata": metadata, "recipe": recipe, "claim": task.claim + 1}
    if task.status in (Status.ACTIVE, Status.NEEDS_REVIEW):
        values |= FRESH_START | {"status": Status.PENDING, "worker": None}
    tx.tasks.update(task.id, **values)
    tx.activity.add([task.id], "edited")


def _changes(command: commands.EditTask, settings: Settings) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if command.tags is not None:
        changes["tags"] = fit_tags(command.tags)[0]
    if command.category_id is not None:
        if command.category_id not in CATEGORIES:
            raise Refusal(uploads.REFUSED_CATEGORY())
        changes["category_id"] = command.category_id
    if command.publish_at and command.privacy in (None, Privacy.PUBLIC):
        changes |= {"privacy": Privacy.PRIVATE, "publish_at": in_utc(command.publish_at, settings.zone)}
    elif command.privacy:
        changes |= {"privacy": command.privacy, "publish_at": None}
    return changes


def relink(database: Database, command: commands.Relink) -> Result:
    with database.read() as tx:
        sizes = tx.tasks.unsent_sizes()
    places: dict[str, Path] = {}
    for path in command.folder.absolute().rglob("*"):
        with suppress(OSError):
            if path.suffix.lower() in VIDEO_SUFFIXES and path.stat().st_size in sizes:
                places.setdefault(fingerprint(path), path)
    with database.write() as tx:
        found = tx.tasks.with_fingerprints(places).values()
        for task in found:
            tx.tasks.move(task.id, places[task.fingerprint])
        tx.activity.add([task.id for task in found], "relinked")
    if not found:
        raise Refusal(uploads.NOTHING_TO_RELINK(folder=str(command.folder)))
    return {"changed": len(found)}
