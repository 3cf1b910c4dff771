"""Decides what each clip will be published as.

`check`, the preview and `add` all call `plan`, which is why what is shown is what is sent.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count, filterfalse
from pathlib import Path
from typing import Any, NamedTuple

from clipferry.domain.channel import Channel
from clipferry.domain.clips.clip import Clip
from clipferry.domain.clips.metadata import Metadata, Privacy
from clipferry.domain.clips.playlist_privacy import privacy_mismatch
from clipferry.domain.clips.product import NOTHING_SAID, FolderClip, Options, Product, ProductFolder
from clipferry.domain.editing.change import playlist_key
from clipferry.domain.planning.other_channels import distinct_channels, options_for_copy
from clipferry.domain.planning.plan_channel import channel_for, kind_of
from clipferry.domain.planning.plan_text import ClipTextWriter
from clipferry.domain.planning.planned import Choices, Earlier, PlannedClip
from clipferry.domain.planning.posting_order import grouped, round_robin
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.planning.requeue import Decision, RequeueAction, decide, open_again_runs
from clipferry.domain.planning.risks import PostedClip, Risks
from clipferry.domain.problems import Problem, files, has_error, plans, requeue
from clipferry.domain.scheduling.timetable import Slot, Timetable, time_asked
from clipferry.domain.settings import Settings
from clipferry.domain.text.template_library import Library

_WORKED_OUT = {"title", "description", "tags", "publish_at"}
_DECLARATIONS = Metadata.model_fields.keys() - _WORKED_OUT
"""What goes from the options to YouTube as it is."""
_UNSCHEDULED = Options(unscheduled=True)


@dataclass(frozen=True)
class PlanContext:
    """What the data folder knows that bears on a plan."""

    channels: Sequence[Channel] = ()
    numbers: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """By product key, then fingerprint."""
    earlier: Mapping[tuple[str, str], Earlier] = field(default_factory=dict)
    """By channel and fingerprint."""
    taken_times: Mapping[str, Set[datetime]] = field(default_factory=dict)
    """By channel."""
    library: Library = field(default_factory=Library)
    affiliate_ids: Mapping[str, str] = field(default_factory=dict)
    """By channel, for those that have one of their own."""
    awaited_channels: frozenset[str] = frozenset()
    """Ids that a team has given someone a role on, and that nobody has connected yet."""
    link_numbers: Mapping[str, int] = field(default_factory=dict)
    """By product key."""
    posted: Sequence[PostedClip] = ()
    playlist_privacy: Mapping[str, Mapping[str, Privacy]] = field(default_factory=dict)
    """By channel, then `playlist_key`."""


def plan(
    folders: Sequence[ProductFolder],
    choices: Choices,
    known: PlanContext,
    settings: Settings,
    now: datetime,
    *,
    needs_channel: bool = True,
) -> Iterator[PlannedClip]:
    """Yields the clips in the order in which they take publish times."""
    for copies in Planner(choices, known, settings, now, needs_channel).plan_in_order(folders):
        yield from copies


class _Picked(NamedTuple):
    folder: ProductFolder
    entry: FolderClip
    number: int
    usual: Options
    """What holds for its folder's clips that say nothing of their own."""


class _Timing(NamedTuple):
    asked: object
    slot: Slot | None
    problems: tuple[Problem, ...]


class Planner:
    """Remembers the numbers, times and content that this import has used so far."""

    def __init__(
        self,
        choices: Choices,
        known: PlanContext,
        settings: Settings,
        now: datetime,
        needs_channel: bool = True,
    ) -> None:
        settings.require_intact()
        self.choices = choices
        self._known = known
        self._settings = settings
        self._now = now
        self._needs_channel = needs_channel
        self._also_channels = distinct_channels(choices.also_channels, known.channels)
        self._defaults: dict[str | None, Options] = {}
        self._last_settled: tuple[object, tuple[Options, dict[str, Any]]] | None = None
        self._numbers = defaultdict(dict, {key: dict(given) for key, given in known.numbers.items()})
        self._free_numbers: dict[str, Iterator[int]] = {}
        self._timetable = Timetable(known.taken_times, now, settings.timezone, choices.schedule)
        self._timings: dict[tuple[Path, str], _Timing] = {}
        self._planned: dict[Path, _Picked] = {}
        self.has_other_times = False
        """Since a clip that was planned again asks for another time, those of the others may be wrong."""
        self._first_copies: dict[tuple[str, str], Path] = {}
        self._open_runs: set[str] = set()
        self._link_numbers = dict(known.link_numbers)
        self._next_link_number = max(known.link_numbers.values(), default=0) + 1
        self._writer = ClipTextWriter(known.library, now)
        sent = (key for key, earlier in known.earlier.items() if not earlier.status.can_be_replaced)
        titles = {channel.id: channel.title for channel in known.channels}
        self.risks = Risks(known.posted, sent, titles, known.library.medical_words, settings.zone, now)

    def _find_open_runs(self, folders: Sequence[ProductFolder]) -> None:
        if again := self.choices.upload_again:
            clips = (entry.clip for folder in folders for entry in folder.clips)
            asked = {clip.fingerprint for clip in clips if clip.path in again}
            self._open_runs = open_again_runs(
                earlier for (_, fingerprint), earlier in self._known.earlier.items() if fingerprint in asked
            )

    def plan_in_order(self, folders: Sequence[ProductFolder]) -> Iterator[list[PlannedClip]]:
        """For each file, a plan for each of its channels."""
        self._find_open_runs(folders)
        picked: Iterable[_Picked] = (each for folder in folders for each in self._picked(folder))
        if order := self.choices.order:
            by_path = {each.entry.clip.path: each for each in picked}
            yield from (self._plan_picked(by_path.pop(path)) for path in order if path in by_path)
            picked = by_path.values()
        if self.choices.mix_products:
            products = (
                map(self._plan_picked, clips)
                for clips in grouped(picked, lambda each: each.folder.product.key)
            )
            # A clip that is posted already, or refused, must not cost its product a turn.
            yield from round_robin(products, lambda copies: any(each.will_upload for each in copies))
        else:
            yield from map(self._plan_picked, picked)

    def plan_again(self, path: Path) -> list[PlannedClip]:
        """In its old place, after a change to its own `choices`."""
        return self._plan_picked(self._planned[path])

    def _picked(self, folder: ProductFolder) -> Iterator[_Picked]:
        usual = self.choices.for_all.over(folder.product.options)
        for entry, number in self._numbered(folder):
            if entry.picked and entry.clip.path not in self.choices.left_out:
                yield _Picked(folder, entry, number, usual)

    def _plan_picked(self, picked: _Picked) -> list[PlannedClip]:
        choices, (folder, entry, number, options) = self.choices, picked
        self._planned[entry.clip.path] = picked
        on_screen = choices.for_clip.get(entry.clip.path, NOTHING_SAID)
        if on_screen is not NOTHING_SAID or entry.options is not NOTHING_SAID:
            options = on_screen.over(choices.for_all).over(entry.options).over(folder.product.options)
        return self._plan_copies(
            folder, entry.clip, number, _as_chosen(options, on_screen, choices), on_screen
        )

    def _plan_copies(
        self, folder: ProductFolder, clip: Clip, number: int, options: Options, on_screen: Options
    ) -> list[PlannedClip]:
        """One for each channel that the clip goes to."""
        first = self._plan_clip(folder, clip, number, options, on_screen)
        copies = [first]
        for channel in self._also_channels:
            if channel != first.channel_id:
                own = options_for_copy(first, options, on_screen.over(self.choices.for_all), channel)
                copies.append(self._plan_clip(folder, clip, number, own, on_screen))
        return copies

    def _numbered(self, folder: ProductFolder) -> Iterator[tuple[FolderClip, int]]:
        """A known clip keeps its number; a new one takes the lowest that its product has not given out."""
        key = folder.product.key
        numbers = self._numbers[key]
        if key not in self._free_numbers:
            self._free_numbers[key] = filterfalse(set(numbers.values()).__contains__, count(1))
        for entry in folder.clips:
            identity = entry.clip.fingerprint or str(entry.clip.path)
            if identity not in numbers:
                numbers[identity] = next(self._free_numbers[key])
            yield entry, numbers[identity]

    def _plan_clip(
        self, folder: ProductFolder, clip: Clip, number: int, options: Options, on_screen: Options
    ) -> PlannedClip:
        product, key, writer = folder.product, sys.intern(folder.product.key), self._writer
        problems = [*clip.problems, *folder.problems]
        if self.choices.holds_same_footage and clip.path not in self.choices.upload_again:
            problems = [
                plans.SAME_FOOTAGE_HELD(**each.values) if each.code == plans.SAME_FOOTAGE.code else each
                for each in problems
            ]
        wanted = self._settings.defaults.channel if options.channel is None else options.channel
        channel_id = (
            wanted
            if wanted in self._known.awaited_channels
            else channel_for(clip, wanted, self._known.channels, self._needs_channel, problems)
        )
        options, declared = self._settled(options, channel_id)
        again = clip.path in self.choices.upload_again
        decision = decide(
            self._known.earlier.get((channel_id or "", clip.fingerprint)),
            again=again,
            open_runs=self._open_runs,
            privacy=self.choices.queued_privacy,
        )
        earlier, repeat = decision.earlier, self._repeat(clip, channel_id, decision)
        kind = kind_of(clip, options.kind, problems)
        template = writer.template(options, kind, channel_id, problems)

        timed = _UNSCHEDULED if repeat or has_error(problems) else options
        slot = self._slot(clip, channel_id or "", number, timed, product, problems)
        if slot:
            declared = declared | {"privacy": Privacy.PRIVATE, "publish_at": slot.at}
        tags = writer.tags(product, options, template, on_screen.tags is not None, problems)
        blank = Recipe(
            title=template.title_for(number) if options.title is None else options.title,
            description=template.description if options.description is None else options.description,
            template=template.name if options.description is None else None,
            values={"video_number": str(number)},
            timezone=(product.schedule and product.schedule.timezone) or self._settings.timezone,
            rule=slot.rule if slot else None,
            language=template.language,
            affiliate_id=self._known.affiliate_ids.get(channel_id or "")
            or self._settings.shopee.affiliate_id,
            prefers_tracked=self._settings.shopee.tracked_links,
            fingerprint=clip.fingerprint,
            channel_id=channel_id or "",
            link_number=self._link_numbers.get(key, self._next_link_number),
        )
        metadata = Metadata(title="", tags=tags, **declared)
        recipe, metadata = writer.text(blank, product, metadata, on_screen.description is not None, problems)
        comment = writer.comment(options.first_comment, recipe, metadata, problems)

        playlist = options.playlist
        if repeat:
            # Nothing will be sent, so nothing else about it needs mending. A video beside it may be news.
            left_out = (each for each in folder.problems if each.code == files.VIDEO_TYPE_UNSUPPORTED.code)
            problems = [repeat, *left_out]
            if earlier and decision.metadata:
                if _keeps_other_details(decision, metadata):
                    problems.append(requeue.KEEPS_QUEUED_DETAILS())
                metadata, playlist, comment = decision.metadata, earlier.playlist, earlier.first_comment
        elif not has_error(problems):
            if earlier and earlier.unanswered and earlier.unanswered != metadata:
                problems.append(requeue.EARLIER_TRY_UNSETTLED(title=earlier.unanswered.title))
            if playlist:
                privacy = self._known.playlist_privacy.get(channel_id or "", {}).get(playlist_key(playlist))
                problems += filter(None, [privacy_mismatch(metadata, playlist, privacy)])
            problems += self.risks.of(clip, channel_id or "", key, metadata, comment)
            self._keep_link_number(key)
        return PlannedClip(
            clip=clip,
            folder=folder.path,
            product_key=key,
            product_name=product.name,
            price=float(product.price.amount) if product.price else None,
            link=recipe.values["shopee_link"] or None,
            video_number=number,
            kind=kind,
            channel_id=channel_id,
            metadata=metadata,
            recipe=recipe,
            playlist=playlist,
            first_comment=comment,
            thumbnail=options.thumbnail,
            upload_again=again,
            new_privacy=metadata.privacy if decision.action is RequeueAction.CHANGE_PRIVACY else None,
            earlier=earlier,
            is_repeat=repeat is not None,
            problems=tuple(problems),
        )

    def _slot(
        self,
        clip: Clip,
        channel_id: str,
        number: int,
        options: Options,
        product: Product,
        problems: list[Problem],
    ) -> Slot | None:
        """A clip that is planned again keeps the time that it has."""
        asked, key = time_asked(options, self.choices.schedule or product.schedule), (clip.path, channel_id)
        timing = self._timings.get(key)
        self.has_other_times |= timing is not None and timing.asked != asked
        if timing is None or asked is None:
            found: list[Problem] = []
            slot = self._timetable.place(channel_id, number, options, product.schedule, found)
            timing = self._timings[key] = _Timing(asked, slot, tuple(found))
        problems += timing.problems
        return timing.slot

    def _settled(self, said: Options, channel_id: str | None) -> tuple[Options, dict[str, Any]]:
        """With the defaults, and what they declare to YouTube. Most clips say what the one before did."""
        if self._last_settled is None or self._last_settled[0] != (said, channel_id):
            options = said.over(self._defaults_for(channel_id))
            declared = options.model_dump(include=_DECLARATIONS, exclude_none=True)
            self._last_settled = (said, channel_id), (options, declared)
        return self._last_settled[1]

    def _defaults_for(self, channel_id: str | None) -> Options:
        if channel_id not in self._defaults:
            self._defaults[channel_id] = Options(**self._settings.defaults_for(channel_id).model_dump())
        return self._defaults[channel_id]

    def _keep_link_number(self, product_key: str) -> None:
        if product_key not in self._link_numbers:
            self._link_numbers[product_key] = self._next_link_number
            self._next_link_number += 1

    def _repeat(self, clip: Clip, channel_id: str | None, decision: Decision) -> Problem | None:
        if decision.reason:
            return decision.reason(file=clip.path.name)
        if has_error(clip.problems):
            return None
        first = self._first_copies.setdefault((channel_id or "", clip.fingerprint), clip.path)
        return None if first == clip.path else plans.SAME_CONTENT(file=clip.path.name, other=str(first))


def _keeps_other_details(decision: Decision, asked: Metadata) -> bool:
    if decision.reason is not plans.ALREADY_QUEUED or not (queued := decision.metadata):
        return False
    # A repeat is given no publish time, so only a clip that has none can be compared for its privacy.
    return queued.title != asked.title or (not queued.publish_at and queued.privacy != asked.privacy)


def _as_chosen(options: Options, on_screen: Options, choices: Choices) -> Options:
    """A template or a schedule chosen for this import also beats the text or the time that a file gives."""
    if on_screen.template or choices.for_all.template:
        chosen = on_screen.over(choices.for_all)
        options = options.model_copy(update={"title": chosen.title, "description": chosen.description})
    if on_screen.publish_at:
        options = options.model_copy(update={"unscheduled": None})
    elif choices.schedule and options.publish_at:
        options = options.model_copy(update={"publish_at": choices.for_all.publish_at})
    return options
