"""A plan, arranged and worded for the screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from clipferry.app.application import Application
from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.planning.planned import Choices, PlannedClip
from clipferry.domain.problems import Level, Problem, plans
from clipferry.domain.queue.forecast import Forecast
from clipferry.features.queueing.service import QueueingService
from clipferry.features.templates.service import TemplatesService
from clipferry.features.watching.service import WatchingService
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import Badge, Option, Row, Tone
from clipferry.gui.common.session import tone_of
from clipferry.i18n.translator import Translator

Group = tuple[PlannedClip, ...]
"""The clips of one product folder."""


@dataclass(frozen=True)
class Preview:
    clips: Sequence[PlannedClip] = ()
    entries: Sequence[Group | PlannedClip] = ()
    """Each product, then its clips."""
    headings: Sequence[int] = ()
    positions: dict[Path, int] = field(default_factory=dict)
    """Of each folder and each clip, in `entries`."""
    forecast: Forecast | None = None
    ready: int = 0
    ready_bytes: int = 0
    refused: int = 0
    repeats: int = 0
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
    clips = []
    for planned in app.service(QueueingService).each_planned(folders, choices):
        clips.append(planned)
        pause()
    clips, first_use = (
        (clips, None) if is_partial else app.service(WatchingService).first_use.with_warnings(folders, clips)
    )
    entries: list[Group | PlannedClip] = []
    for _folder, run in groupby(clips, key=lambda clip: clip.folder):
        group = tuple(run)
        entries += [group, *group]
    ready = [clip for clip in clips if clip.will_upload]
    return Preview(
        clips=clips,
        entries=entries,
        headings=[position for position, entry in enumerate(entries) if isinstance(entry, tuple)],
        positions={path_of(entry): position for position, entry in enumerate(entries)},
        forecast=app.service(QueueingService).forecast(ready) if ready and not is_partial else None,
        ready=len(ready),
        ready_bytes=sum(clip.clip.size for clip in ready),
        refused=sum(clip.is_refused for clip in clips),
        repeats=sum(clip.is_repeat for clip in clips),
        queued_already=sum(plans.ALREADY_QUEUED.among(clip.problems) for clip in clips),
        flood=next((p for clip in ready for p in clip.problems if p.code == plans.PUBLIC_FLOOD.code), None),
        first_use=first_use,
        off_schedule=sum(plans.SCHEDULE_UNUSED.among(clip.problems) for clip in ready),
        templates=tuple(
            Option(template.name, template.label) for template in app.service(TemplatesService).all()
        ),
        is_partial=is_partial,
    )


def path_of(entry: Group | PlannedClip) -> Path:
    return entry[0].folder if isinstance(entry, tuple) else entry.clip.path


def tally(preview: Preview, _: Translator) -> str:
    size = _.size(preview.ready_bytes)
    ready = _.plural(
        "{count} clip is ready ({size})", "{count} clips are ready ({size})", preview.ready, size=size
    )
    parts = [ready if preview.ready else _("No clip is ready")]
    if preview.refused:
        parts.append(_.plural("{count} needs fixing", "{count} need fixing", preview.refused))
    if preview.repeats:
        parts.append(_("{count} will not be sent twice", count=preview.repeats))
    return " · ".join(parts)


def product_row(group: Group, _: Translator, *, is_selected: bool) -> Row:
    clips = _.plural("{count} clip", "{count} clips", len(group))
    return Row(group[0].product_name, clips, is_heading=True, is_selected=is_selected)


def clip_row(
    planned: PlannedClip, channel: str, picture: bytes | None, _: Translator, *, is_selected: bool
) -> Row:
    clip, metadata = planned.clip, planned.metadata
    badges = [Badge(drafts.kind_name(planned.kind, _)), drafts.visibility_badge(metadata, _)]
    if planned.is_refused:
        badges = [Badge(_("Needs fixing"), Tone.ERROR)]
    elif planned.is_repeat:
        badges = [Badge(_("Not sent again"))]
    if metadata.made_for_kids:
        badges.append(Badge(_("Made for kids"), Tone.WARNING))
    if planned.problems:
        worst = min(planned.problems, key=lambda problem: problem.level is not Level.ERROR)
        remark = Badge(_.cause(worst), tone_of(worst))
    else:
        remark = Badge(metadata.description[:200])
    return Row(
        title=metadata.title or clip.path.name,
        subtitle=" · ".join(filter(None, (_.size(clip.size), channel, clip.path.name))),
        badges=tuple(badges),
        remark=remark,
        picture=picture,
        stamp=_.duration(clip.facts.duration_s) if clip.facts else "",
        is_selected=is_selected,
    )


def clip_facts(planned: PlannedClip, channel: str, _: Translator) -> tuple[tuple[str, str], ...]:
    clip = planned.clip
    shape = (
        f"{clip.facts.width}×{clip.facts.height} · {_.duration(clip.facts.duration_s)} · "
        if clip.facts
        else ""
    )
    facts = (
        (_("Channel"), channel),
        (_("Made for kids"), _("Yes") if planned.metadata.made_for_kids else _("No")),
        (_("Playlist"), str(planned.playlist or "")),
        (_("First comment"), planned.first_comment),
        (_("Captions"), ", ".join(caption.path.name for caption in clip.captions)),
        (_("File"), f"{clip.path.name}\n{shape}{_.size(clip.size)}"),
    )
    return tuple(fact for fact in facts if fact[1])
