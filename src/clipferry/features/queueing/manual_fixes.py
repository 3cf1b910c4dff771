"""What a person does for a clip that cannot go on by itself."""

import re
from contextlib import suppress

from clipferry.bus.results import Changed
from clipferry.domain.clips.clip import VIDEO_SUFFIXES
from clipferry.domain.problems import Refusal, uploads
from clipferry.domain.queue.tasks import Status, StepKind
from clipferry.domain.roles import Role
from clipferry.features.queueing import commands
from clipferry.features.queueing.control import existing
from clipferry.features.queueing.identify import identify_clips
from clipferry.media.content_hash import sampled_clip
from clipferry.store.database import Database
from clipferry.store.repositories.tasks import FRESH_START, NO_SESSION
from clipferry.store.team.access import Access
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


def relink(database: Database, command: commands.Relink) -> Changed:
    with database.read() as tx:
        sizes = tx.tasks.unsent_sizes()
    clips = []
    for path in command.folder.absolute().rglob("*"):
        with suppress(OSError):
            if path.suffix.lower() in VIDEO_SUFFIXES and path.stat().st_size in sizes:
                clips.append(sampled_clip(path))
    places = {clip.fingerprint: clip.path for clip in reversed(identify_clips(database, clips))}
    with database.write() as tx:
        rights = tx.using(Access).require(Role.EDITOR)
        found = [
            task
            for task in tx.tasks.with_fingerprints(places).values()
            if rights.may_publish(task.channel_id) or task.status is Status.AWAITING_APPROVAL
        ]
        # An uploaded clip follows too, for the sake of a thumbnail or captions that are still to be sent.
        for task in found:
            tx.tasks.move(task.id, places[task.fingerprint])
        waiting = [task.id for task in found if task.status not in (Status.COMPLETED, Status.CANCELLED)]
        tx.activity.add(waiting, "relinked")
    if not found:
        raise Refusal(uploads.NOTHING_TO_RELINK(folder=str(command.folder)))
    return Changed(changed=len(waiting))
