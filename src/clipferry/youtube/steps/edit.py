"""Changes or deletes a published clip. It reads, merges, then writes, so that nothing else changes."""

from dataclasses import replace
from datetime import timedelta

from clipferry.domain.clips.metadata import Metadata, Privacy
from clipferry.domain.clips.product import Playlist
from clipferry.domain.editing.change import Content, Part, Purpose, playlist_key
from clipferry.domain.editing.edit_rules import EditOutcome, EditTarget, playlists_named
from clipferry.domain.problems import Problem, Refusal, edits, steps
from clipferry.domain.queue.tasks import StepKind, StepStatus
from clipferry.engine.steps.outcome import DONE, DROPPED, StepOutcome, await_video, failed
from clipferry.store.repositories.edits import ClipEdit, Edits
from clipferry.store.repositories.jobs import OPEN
from clipferry.store.repositories.task_content import columns_for, subject_of
from clipferry.store.transaction import Transaction
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.resources import LiveVideo
from clipferry.youtube.steps import playlist
from clipferry.youtube.steps.step import Step

_TIME_TO_SHOW = timedelta(seconds=15)
_LOOK_AGAIN = timedelta(seconds=3)


def edit_video(step: Step) -> StepOutcome:
    """A job that is done is dropped: the edit's own record says how it went."""
    with step.context.database.read() as tx:
        record = tx.using(Edits)
        edit = record.with_serial(step.job.part)
        if not edit or not (clip := record.clip(edit.id, step.task.id)) or not step.video_id:
            return DROPPED
        undone = record.clip(edit.undoes, step.task.id) if edit.undoes else None
        latest = record.last_written(step.task.id, tx.now - _TIME_TO_SHOW)
    if edit.purpose is Purpose.DELETE:
        return _delete(step, clip)
    if not (live := step.api.live_videos([step.video_id]).get(step.video_id)):
        return _not_found(step)
    return _Editing(step, clip, undone, live).run(latest)


def _not_found(step: Step) -> StepOutcome:
    """A video that has not been read back yet may only be slow to appear."""
    with step.context.database.read() as tx:
        jobs = tx.jobs.of_tasks([step.task.id]).get(step.task.id, [])
    unread = next((job for job in jobs if job.kind is StepKind.READ_BACK and job.status in OPEN), None)
    return (unread and await_video(unread, tx.now)) or failed(steps.VIDEO_GONE())


class _Editing:
    def __init__(self, step: Step, clip: ClipEdit, undone: ClipEdit | None, live: LiveVideo) -> None:
        self._step = step
        self._clip = clip
        self._undone = undone
        self._live = live

    def run(self, latest: ClipEdit | None) -> StepOutcome:
        step, now = self._step, self._step.context.clock()
        subject = subject_of(step.task, step.api.server_time()).as_seen(self._live.over(step.task.metadata))
        if latest and _is_yet_to_show(latest, subject.content):
            # Merging into what YouTube shows now would take that edit back.
            return StepOutcome(StepStatus.PENDING, None, now + _LOOK_AGAIN)
        members = self._memberships(subject.content)
        present = subject.content.model_copy(update={"playlists": members})
        if not _has_landed(self._clip, present):
            # An earlier try may have got as far as the playlists.
            before = present.taking([Part.PLAYLISTS], self._clip.before or present)
            try:
                revision = self._decide(replace(subject, content=before))
            except Refusal as refusal:
                return failed(refusal.problem)
            if not self._write_down(before, revision):
                return DROPPED
            self._write_video(present.metadata, revision.content.metadata)
        assert self._clip.after
        if (outcome := self._move(members, self._clip.after.playlists)) != DONE:
            return outcome
        self._warn_of_playlists()
        with step.context.database.write() as tx:
            self._finish(tx)
        return DROPPED

    def _decide(self, subject: EditTarget) -> EditOutcome:
        if change := self._clip.change:
            return subject.revised(change)
        if self._undone and self._undone.before and self._undone.after:
            return subject.undone(self._undone.before, self._undone.after)
        return EditOutcome(subject.content)

    def _write_down(self, before: Content, revision: EditOutcome) -> bool:
        """False where the edit was undone while we read."""
        warning = next(reversed(revision.warnings), None)
        self._clip = replace(self._clip, before=before, after=revision.content, warning=warning)
        with self._step.context.database.write() as tx:
            if is_wanted := tx.jobs.exists(self._step.job.id):
                tx.using(Edits).put(self._clip)
        return is_wanted

    def _write_video(self, present: Metadata, wanted: Metadata) -> None:
        written = self._step.api.update_video(self._live, present, wanted)
        if written and self._clip.after and (kept := written.over(wanted)).visibility != wanted.visibility:
            after = self._clip.after.with_metadata(privacy=kept.privacy, publish_at=kept.publish_at)
            self._clip = replace(self._clip, after=after, warning=steps.FORCED_PRIVATE())

    def _memberships(self, content: Content) -> tuple[Playlist, ...]:
        """YouTube is asked only where the edit is about playlists."""
        change, undone = self._clip.change, self._undone
        if change and change.playlist is not None:
            others = playlists_named(change.playlist, content.playlists)
        elif undone and undone.before and undone.after and undone.before.playlists != undone.after.playlists:
            others = undone.before.playlists + undone.after.playlists
        else:
            return content.playlists
        candidates = {playlist_key(each): each for each in content.playlists + others}
        return tuple(each for each in candidates.values() if playlist.items_in(self._step, each))

    def _move(self, present: tuple[Playlist, ...], wanted: tuple[Playlist, ...]) -> StepOutcome:
        for each in wanted:
            is_in = playlist_key(each) in map(playlist_key, present)
            if not is_in and (outcome := playlist.join(self._step, each)) != DONE:
                return outcome
        for each in present:
            if playlist_key(each) not in map(playlist_key, wanted):
                for item_id in playlist.items_in(self._step, each):
                    self._step.api.remove_from_playlist(item_id)
        return DONE

    def _warn_of_playlists(self) -> None:
        before, after = self._clip.before, self._clip.after
        if before and after and {Part.VISIBILITY, Part.PLAYLISTS} & set(before.differences(after)):
            for each in after.playlists:
                warning = self._clip.warning or playlist.privacy_warning(self._step, each, after.metadata)
                self._clip = replace(self._clip, warning=warning)

    def _finish(self, tx: Transaction) -> None:
        clip, task = self._clip, self._step.task
        assert clip.before
        assert clip.after
        parts = clip.before.differences(clip.after)
        tx.tasks.update(task.id, **columns_for(task, clip.after, tx.now))
        if Part.PLAYLISTS in parts:
            tx.jobs.remove(task.id, StepKind.PLAYLIST)
        if Part.VISIBILITY in parts:
            tx.jobs.make_due(task.id, StepKind.COMMENT)
            # A warning about its playlist was of the visibility that it had then.
            for job in tx.jobs.of_tasks([task.id]).get(task.id, ()):
                if job.kind is StepKind.PLAYLIST and job.status is StepStatus.DONE:
                    tx.jobs.update(job.id, problem=None)
        _close(tx, self._step, clip, "edited" if parts else None, clip.warning)


def _video_parts(clip: ClipEdit) -> set[str]:
    return (
        set(clip.before.differences(clip.after)) - {Part.PLAYLISTS} if clip.before and clip.after else set()
    )


def _has_landed(clip: ClipEdit, present: Content) -> bool:
    """Whether an earlier try got through unanswered. A replacement must not run twice."""
    if not (clip.before and clip.after):
        return False
    parts = _video_parts(clip)
    return parts <= set(present.differences(clip.before)) and bool(
        parts - set(present.differences(clip.after))
    )


def _is_yet_to_show(clip: ClipEdit, present: Content) -> bool:
    return bool(
        clip.before and (parts := _video_parts(clip)) and parts.isdisjoint(present.differences(clip.before))
    )


def _delete(step: Step, clip: ClipEdit) -> StepOutcome:
    task = step.task
    try:
        step.api.delete_video(step.video_id)
    except YouTubeError as error:
        if error.reason != "videoNotFound":
            raise
    with step.context.database.write() as tx:
        unseen = task.metadata.model_copy(update={"privacy": Privacy.PRIVATE, "publish_at": None})
        tx.tasks.update(task.id, video_id=None, metadata=unseen, problem=edits.DELETED())
        _close(tx, step, clip, "deleted")
        for kind in StepKind:
            tx.jobs.remove(task.id, kind)
    return DROPPED


def _close(
    tx: Transaction, step: Step, clip: ClipEdit, event: str | None, why: Problem | None = None
) -> None:
    tx.using(Edits).put(replace(clip, done_at=tx.now, is_changed=event is not None))
    # An earlier edit that failed goes too: retrying it now would put it after this one.
    tx.jobs.remove_edits(step.task.id, range(step.job.part + 1))
    if event:
        tx.activity.add([step.task.id], event, why)
