"""Which clips of a selection can take another publish time, and why the others cannot."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple, Self

from clipferry.app.application import Application
from clipferry.domain.clips.metadata import Privacy, Visibility
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.tasks import Status, TaskView
from clipferry.features.scheduling.model import ClipToSchedule
from clipferry.gui.common.display_values import Note, Tone
from clipferry.i18n.translator import Translator


class SelectedClips(NamedTuple):
    clips: list[ClipToSchedule]
    """The soonest first."""
    fixed: int
    hidden: int
    """Of `clips`, those that nothing would make public as things stand."""
    untimed: int = 0

    def with_times(self) -> Self:
        timed = [clip for clip in self.clips if clip.at]
        return self._replace(clips=timed, hidden=0, untimed=len(self.clips) - len(timed))

    def remarks(self, _: Translator) -> list[Note]:
        remarks = (
            (
                self.hidden,
                _("Private or unlisted clips that will become public: {count}.", count=self.hidden),
                Tone.WARNING,
            ),
            (
                self.fixed,
                _("Left out, as public already or cancelled: {count}.", count=self.fixed),
                Tone.INFO,
            ),
            (
                self.untimed,
                _("Left out, as they have no publish time: {count}.", count=self.untimed),
                Tone.INFO,
            ),
        )
        return [Note(text, tone) for count, text, tone in remarks if count]


def read_selected(app: Application, task_ids: Collection[str]) -> SelectedClips:
    tasks, now = app.queries.tasks(ids=task_ids), app.clock()
    movable = [task for task in tasks if _can_move(task, now)]
    movable.sort(key=lambda task: task.metadata.publish_at or NEVER)
    return SelectedClips(
        [ClipToSchedule(t.file, t.short_name, t.channel_id, t.id, t.metadata.publish_at) for t in movable],
        fixed=len(tasks) - len(movable),
        hidden=sum(task.metadata.visibility in (Visibility.PRIVATE, Visibility.UNLISTED) for task in movable),
    )


def _can_move(task: TaskView, now: datetime) -> bool:
    if task.status is not Status.COMPLETED:
        return task.status is not Status.CANCELLED
    is_public = task.metadata.privacy is Privacy.PUBLIC or (task.metadata.publish_at or NEVER) <= now
    return bool(task.video_id) and not is_public
