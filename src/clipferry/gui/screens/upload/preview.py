"""A plan, arranged and worded for the screen."""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Self

from clipferry.app.application import Application
from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.planning.risks import PUBLIC_CLIPS_A_DAY
from clipferry.domain.problems import Problem, plans
from clipferry.domain.queue.forecast import Forecast
from clipferry.features.queueing.service import QueueingService
from clipferry.features.templates.service import TemplatesService
from clipferry.gui.common.display_values import Option
from clipferry.gui.screens.upload.listed_clip import ListedClip, listed_clips
from clipferry.gui.screens.upload.remarks import earns_nothing
from clipferry.gui.screens.upload.timing_text import GoingPublic
from clipferry.gui_yield import yielding
from clipferry.i18n.translator import Translator


class Counts(NamedTuple):
    """Those of a preview's sums that an edit to one clip can change without a whole plan."""

    earn_nothing: int = 0
    public_at_once: int = 0
    flooding: int = 0
    off_schedule: int = 0
    """Clips that have a publish time, but are not public."""

    @classmethod
    def of(cls, rows: Sequence[ListedClip]) -> Self:
        ready = [clip for each in yielding(rows) for clip in each.copies if clip.will_upload]
        return cls(
            sum(earns_nothing(each.copies) for each in yielding(rows)),
            sum(clip.metadata.visibility is Visibility.PUBLIC for clip in ready),
            sum(plans.PUBLIC_FLOOD.among(clip.problems) for clip in yielding(ready)),
            sum(plans.SCHEDULE_UNUSED.among(clip.problems) for clip in yielding(ready)),
        )


@dataclass(frozen=True)
class Preview:
    clips: Sequence[PlannedClip] = ()
    new: Sequence[ListedClip] = ()
    posted: Sequence[ListedClip] = ()
    """Those that every channel has, or has in the queue."""
    posted_elsewhere: Sequence[Path] = ()
    """New only to a channel of “Also post to”."""
    first_channels: Set[str | None] = frozenset()
    has_mixed_channels: bool = False
    """The clips do not all go to the same channels."""
    forecast: Forecast | None = None
    channels: Set[str | None] = frozenset()
    """Those of the clips that are not refused."""
    publish_times: Sequence[datetime] = ()
    """The soonest first."""
    counts: Counts = field(default_factory=Counts)
    ready: int = 0
    ready_files: int = 0
    """Fewer than `ready` where clips go to several channels."""
    ready_bytes: int = 0
    refused: int = 0
    queued_already: int = 0
    first_use: Problem | None = None
    """That the channel seems to have some of the clips, or could not be asked."""
    templates: tuple[Option, ...] = ()
    is_partial: bool = False
    """It shows the first folders of a scan, and more are to come."""

    @property
    def going_public(self) -> GoingPublic:
        at_once, times = self.counts.public_at_once, self.publish_times
        span = (times[0], times[-1]) if times else None
        return GoingPublic(at_once, len(times), self.ready - at_once - len(times), span)

    @property
    def flood(self) -> Problem | None:
        return plans.PUBLIC_FLOOD(limit=PUBLIC_CLIPS_A_DAY) if self.counts.flooding else None


def make_preview(
    app: Application,
    folders: Sequence[ProductFolder],
    plan: Iterable[PlannedClip],
    pause: Callable[[], None],
    *,
    is_partial: bool = False,
) -> Preview:
    # Imported here since the first paint does not need it.
    from clipferry.features.watching.service import WatchingService

    clips = []
    for planned in plan:
        clips.append(planned)
        pause()
    clips, first_use = (
        (clips, None) if is_partial else app.service(WatchingService).first_use.with_warnings(folders, clips)
    )
    listed = listed_clips(clips)
    new = [each for each in yielding(listed) if not each.is_posted]
    ready = [clip for clip in yielding(clips) if clip.will_upload]
    return Preview(
        clips=clips,
        new=new,
        posted=[each for each in yielding(listed) if each.is_posted],
        posted_elsewhere=[each.path for each in new if each.copies[0].is_repeat and each.unsent],
        first_channels={each.copies[0].channel_id for each in listed},
        has_mixed_channels=len({tuple(c.channel_id for c in each.unsent) for each in new if each.unsent}) > 1,
        forecast=app.service(QueueingService).forecast(ready) if ready and not is_partial else None,
        channels={clip.channel_id for clip in yielding(clips) if not clip.is_refused},
        publish_times=sorted(at for clip in ready if (at := clip.metadata.publish_at)),
        counts=Counts.of(new),
        ready=len(ready),
        ready_files=len({clip.clip.path for clip in ready}),
        ready_bytes=sum(clip.clip.size for clip in ready),
        refused=len({clip.clip.path for clip in yielding(clips) if clip.is_refused}),
        queued_already=sum(plans.ALREADY_QUEUED.among(clip.problems) for clip in yielding(clips)),
        first_use=first_use,
        templates=tuple(
            Option(template.name, template.label) for template in app.service(TemplatesService).all()
        ),
        is_partial=is_partial,
    )


def tally(preview: Preview, _: Translator) -> str:
    size = _.size(preview.ready_bytes)
    ready = _.plural(
        "{count} clip is ready ({size})", "{count} clips are ready ({size})", preview.ready, size=size
    )
    parts = [ready if preview.ready else _("No clip is ready")]
    if preview.ready > (files := preview.ready_files):
        both = _.plural(
            "{count} clip, {uploads} uploads ({size})",
            "{count} clips, {uploads} uploads ({size})",
            files,
            uploads=preview.ready,
            size=size,
        )
        parts = [both]
    if preview.refused:
        parts.append(_.plural("{count} needs fixing", "{count} need fixing", preview.refused))
    if preview.counts.earn_nothing:
        parts.append(_.plural("{count} earns nothing", "{count} earn nothing", preview.counts.earn_nothing))
    return " · ".join(parts)
