"""A plan, arranged and worded for the screen."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path

from clipferry.app.application import Application
from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.planning.planned import Choices, PlannedClip
from clipferry.domain.planning.retitle import new_titles
from clipferry.domain.problems import Problem, plans
from clipferry.domain.queue.forecast import Forecast
from clipferry.features.queueing.service import QueueingService
from clipferry.features.templates.service import TemplatesService
from clipferry.gui.common.display_values import Option
from clipferry.gui.screens.upload.listed_clip import ListedClip, listed_clips
from clipferry.gui.screens.upload.remarks import earns_nothing
from clipferry.gui.screens.upload.timing_text import GoingPublic
from clipferry.i18n.translator import Translator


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
    going_public: GoingPublic = field(default_factory=GoingPublic)
    ready: int = 0
    ready_files: int = 0
    """Fewer than `ready` where clips go to several channels."""
    ready_bytes: int = 0
    refused: int = 0
    earn_nothing: int = 0
    queued_already: int = 0
    flood: Problem | None = None
    first_use: Problem | None = None
    """That the channel seems to have some of the clips, or could not be asked."""
    off_schedule: int = 0
    """Clips that have a publish time, but are not public."""
    templates: tuple[Option, ...] = ()
    is_partial: bool = False
    """It shows the first folders of a scan, and more are to come."""


def make_preview(
    app: Application,
    folders: Sequence[ProductFolder],
    choices: Choices,
    pause: Callable[[], None],
    *,
    is_partial: bool = False,
) -> Preview:
    # Imported here since the first paint does not need it.
    from clipferry.features.watching.service import WatchingService

    clips = []
    for planned in app.service(QueueingService).each_planned(folders, choices):
        clips.append(planned)
        pause()
    clips, first_use = (
        (clips, None) if is_partial else app.service(WatchingService).first_use.with_warnings(folders, clips)
    )
    listed = listed_clips(clips)
    new = [each for each in listed if not each.is_posted]
    ready = [clip for clip in clips if clip.will_upload]
    return Preview(
        clips=clips,
        new=new,
        posted=[each for each in listed if each.is_posted],
        posted_elsewhere=[each.path for each in new if each.copies[0].is_repeat and each.unsent],
        first_channels={each.copies[0].channel_id for each in listed},
        has_mixed_channels=len({tuple(c.channel_id for c in each.unsent) for each in new if each.unsent}) > 1,
        forecast=app.service(QueueingService).forecast(ready) if ready and not is_partial else None,
        going_public=GoingPublic.of(ready),
        ready=len(ready),
        ready_files=len({clip.clip.path for clip in ready}),
        ready_bytes=sum(clip.clip.size for clip in ready),
        refused=len({clip.clip.path for clip in clips if clip.is_refused}),
        earn_nothing=sum(earns_nothing(each.copies) for each in new),
        queued_already=sum(plans.ALREADY_QUEUED.among(clip.problems) for clip in clips),
        flood=next((p for clip in ready for p in clip.problems if p.code == plans.PUBLIC_FLOOD.code), None),
        first_use=first_use,
        off_schedule=sum(plans.SCHEDULE_UNUSED.among(clip.problems) for clip in ready),
        templates=tuple(
            Option(template.name, template.label) for template in app.service(TemplatesService).all()
        ),
        is_partial=is_partial,
    )


def with_new_titles(app: Application, preview: Preview, before: Choices, after: Choices) -> Preview | None:
    """None where the change takes a whole plan. So it does where the forecast names late clips."""
    if (titles := new_titles(before, after)) is None or (preview.forecast and preview.forecast.late):
        return None
    if (clips := app.service(QueueingService).retitle(preview.clips, titles)) is None:
        return None
    changed = {each.path: each for each in listed_clips(clip for clip in clips if clip.clip.path in titles)}
    return replace(preview, clips=clips, new=[changed.get(each.path, each) for each in preview.new])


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
    if preview.earn_nothing:
        parts.append(_.plural("{count} earns nothing", "{count} earn nothing", preview.earn_nothing))
    return " · ".join(parts)
