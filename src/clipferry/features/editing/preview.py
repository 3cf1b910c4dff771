"""What an edit would do, and what it would cost. It writes nothing."""

from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from typing import TYPE_CHECKING

from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.editing.change import Change, ClipPreview, EditPreview, Part
from clipferry.domain.editing.edit_rules import checked
from clipferry.domain.problems import Refusal, has_error
from clipferry.domain.queue.quota import EDIT_COST, LIST_COST, WRITE_COST, Quota, next_reset
from clipferry.domain.roles import Rights
from clipferry.domain.settings import Settings
from clipferry.features.editing.apply import clip_changes, editable, in_turn, require_right
from clipferry.features.editing.problems import ALL_AT_ONCE, NOT_READ, OUT_BEFORE_EDIT, TIMES_SHARED
from clipferry.store.repositories.task_content import subject_of
from clipferry.store.repositories.tasks import Task
from clipferry.store.team.access import Access
from clipferry.store.transaction import Transaction

if TYPE_CHECKING:
    from clipferry.youtube.api import YouTubeApi

Seen = Mapping[str, Metadata]
"""What is on YouTube, by task id."""


def read_live(tasks: Collection[Task], api_for: Callable[[str], "YouTubeApi"]) -> dict[str, Metadata]:
    """Leaves out the clips of a channel that cannot be asked now."""
    seen: dict[str, Metadata] = {}
    for channel_id in {task.channel_id for task in tasks if task.video_id}:
        own = {task.video_id: task for task in tasks if task.video_id and task.channel_id == channel_id}
        try:
            videos = api_for(channel_id).live_videos(list(own))
        except Refusal:
            continue
        seen |= {task.id: videos[key].over(task.metadata) for key, task in own.items() if key in videos}
    return seen


def preview_edit(
    tx: Transaction, task_ids: Collection[str], change: Change, seen: Seen, settings: Settings
) -> EditPreview:
    change_for = clip_changes(tx, checked(change, settings.zone))
    tasks, quota = tx.tasks.with_ids(task_ids), tx.gate(settings).quota
    rights = tx.using(Access).rights()
    clips = {task.id: _preview(tx, rights, task, change_for(task), seen.get(task.id)) for task in tasks}
    unread = {task.id for task in tasks if task.video_id and task.id not in seen}
    worth = {
        task_id: clip
        for task_id, clip in clips.items()
        if (clip.before != clip.after and (clip.parts or not clip.is_published))
        or (task_id in unread and not has_error(clip.problems))
    }
    budget = _Budget(quota, tx.jobs.edit_units_owed(), tx.now)
    for task in in_turn(task for task in tasks if task.id in worth and task.video_id):
        clip = clips[task.id]
        turn_at = budget.spend(_cost(clip.parts, clip))
        if (at := clip.before.metadata.publish_at) and at < turn_at and clip.parts:
            late = OUT_BEFORE_EDIT(publish_at=at)
            clips[task.id] = clip.model_copy(update={"problems": (*clip.problems, late)})
    problems = [NOT_READ()] if unread else []
    timed = {
        task_id: at
        for task_id, clip in worth.items()
        if Part.VISIBILITY in clip.parts and (at := clip.after.metadata.publish_at)
    }
    if change.publish_at and len(timed) > 1:
        problems.append(ALL_AT_ONCE(count=len(timed)))
    if change.shift_days and (shared := _on_taken_times(tx, tasks, timed)):
        problems.append(TIMES_SHARED(count=shared))
    return EditPreview(
        clips=tuple(clips.values()),
        worth_sending=tuple(worth),
        units=budget.spent,
        units_left=quota.units_left,
        changed_today=budget.clips_today,
        last_day_at=budget.day_at if budget.day_at > tx.now else None,
        problems=tuple(problems),
    )


def _preview(
    tx: Transaction, rights: Rights, task: Task, change: Change, live: Metadata | None
) -> ClipPreview:
    subject = subject_of(task, tx.now)
    subject = subject.as_seen(live) if live else subject
    try:
        require_right(rights, task)
        editable(task, tx)
        after, problems = subject.revised(change)
    except Refusal as refusal:
        after, problems = subject.content, (refusal.problem,)
    return ClipPreview(
        task_id=task.id,
        file_name=task.path.name,
        is_published=subject.is_published,
        before=subject.content,
        after=after,
        problems=problems,
    )


def _on_taken_times(tx: Transaction, tasks: Collection[Task], new_times: Mapping[str, datetime]) -> int:
    """How many would share their new time with a clip that stays where it is."""
    moved = [task for task in tasks if task.id in new_times]
    taken = {(channel, at) for channel, times in tx.tasks.taken_times().items() for at in times}
    staying = taken - {(task.channel_id, task.metadata.publish_at) for task in moved}
    return sum((task.channel_id, new_times[task.id]) in staying for task in moved)


def _cost(parts: Collection[str], clip: ClipPreview) -> int:
    cost = LIST_COST + (WRITE_COST if set(parts) - {Part.PLAYLISTS} else 0)
    if Part.PLAYLISTS in parts:
        cost += (LIST_COST + WRITE_COST) * len(clip.before.playlists + clip.after.playlists)
    return cost


class _Budget:
    """Spends the days' units as the engine will, after the edits that wait already."""

    def __init__(self, quota: Quota, owed: int, now: datetime) -> None:
        self._now = self.day_at = now
        self._limit = max(quota.units_limit, EDIT_COST)
        self._left = quota.units_left - owed
        self.spent = self.clips_today = 0

    def spend(self, units: int) -> datetime:
        """Returns the soonest moment at which they can be spent."""
        while self._left < EDIT_COST:
            self._left = min(self._left, 0) + self._limit
            self.day_at = next_reset(self.day_at)
        self._left -= units
        self.spent += units
        self.clips_today += self.day_at == self._now
        return self.day_at
