"""Decides what each clip will be published as.

`check`, the preview and `add` all call `plan`, which is why what is shown is what is sent.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path

from clipferry.domain import links, templates
from clipferry.domain.channel import Channel
from clipferry.domain.clip import UNVERIFIED_MAX_DURATION_S, Clip, Kind
from clipferry.domain.metadata import Metadata, Privacy, Visibility, fit_tags
from clipferry.domain.problems import Problem, has_error, plans
from clipferry.domain.product import FolderClip, Options, Playlist, Product, ProductFolder
from clipferry.domain.recipe import Recipe
from clipferry.domain.schedule import Schedule
from clipferry.domain.settings import Settings
from clipferry.domain.standard_text import STANDARD_EN, STANDARD_TH, TEMPLATES, Template
from clipferry.domain.tasks import Status
from clipferry.domain.thumbnail import ThumbnailChoice
from clipferry.domain.timetable import Timetable
from clipferry.domain.value import Value

_DECLARATIONS = {
    "category_id",
    "privacy",
    "made_for_kids",
    "language",
    "notify_subscribers",
    "embeddable",
    "paid_promotion",
    "synthetic_media",
}


class Choices(Value):
    """What was chosen for this import, by a flag or on screen. It beats everything else."""

    for_all: Options = Options()
    for_clip: dict[Path, Options] = {}  # noqa: RUF012 (pydantic copies it)
    schedule: Schedule | None = None
    """One schedule for the whole import, in place of the folders' own."""
    upload_again: frozenset[Path] = frozenset()
    left_out: frozenset[Path] = frozenset()


class Earlier(Value):
    """What became of the same content when it was queued for the same channel before."""

    status: Status
    metadata: Metadata | None = None
    video_id: str | None = None


@dataclass(frozen=True)
class Known:
    """What the data folder knows that bears on a plan."""

    channels: Sequence[Channel] = ()
    numbers: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """By product key, then fingerprint."""
    earlier: Mapping[tuple[str, str], Earlier] = field(default_factory=dict)
    """By channel and fingerprint."""
    taken_times: Mapping[str, Set[datetime]] = field(default_factory=dict)
    """By channel."""


class PlannedClip(Value):
    clip: Clip
    folder: Path
    product_key: str
    product_name: str
    price: float | None
    link: str | None
    video_number: int
    kind: Kind
    channel_id: str | None
    metadata: Metadata
    recipe: Recipe
    playlist: Playlist | None = None
    first_comment: str = ""
    thumbnail: ThumbnailChoice | None = None
    upload_again: bool = False
    earlier: Earlier | None = None
    is_repeat: bool = False
    """It is queued or uploaded already, or stands twice in this import: it will not be sent again."""
    problems: tuple[Problem, ...] = ()

    @property
    def is_refused(self) -> bool:
        return has_error(self.problems)

    @property
    def will_upload(self) -> bool:
        return not self.is_refused and not self.is_repeat


def plan(
    folders: Iterable[ProductFolder],
    choices: Choices,
    known: Known,
    settings: Settings,
    now: datetime,
    *,
    needs_channel: bool = True,
) -> Iterator[PlannedClip]:
    planner = _Planner(choices, known, settings, now, needs_channel)
    for folder in folders:
        for entry, number in planner.numbered(folder):
            if entry.picked and entry.clip.path not in choices.left_out:
                yield planner.plan_clip(folder, entry, number)


class _Planner:
    """Remembers the numbers, times and content that this import has used so far."""

    def __init__(
        self, choices: Choices, known: Known, settings: Settings, now: datetime, needs_channel: bool
    ) -> None:
        self._choices = choices
        self._known = known
        self._settings = settings
        self._now = now
        self._needs_channel = needs_channel
        self._defaults = Options(**settings.defaults.model_dump())
        self._numbers = defaultdict(dict, {key: dict(given) for key, given in known.numbers.items()})
        self._timetable = Timetable(known.taken_times, now, settings.timezone, choices.schedule)
        self._first_copies: dict[tuple[str, str], Path] = {}

    def numbered(self, folder: ProductFolder) -> Iterator[tuple[FolderClip, int]]:
        """A known clip keeps its number; a new one takes the lowest that its product has not given out."""
        numbers = self._numbers[folder.product.key]
        taken = set(numbers.values())
        free = (number for number in count(1) if number not in taken)
        for entry in folder.clips:
            identity = entry.clip.fingerprint or str(entry.clip.path)
            if identity not in numbers:
                numbers[identity] = next(free)
            yield entry, numbers[identity]

    def plan_clip(self, folder: ProductFolder, entry: FolderClip, number: int) -> PlannedClip:
        clip, product = entry.clip, folder.product
        on_screen = self._choices.for_clip.get(clip.path, Options())
        options = on_screen.over(self._choices.for_all).over(entry.options).over(product.options)
        options = options.over(self._defaults)
        problems = [*clip.problems, *folder.problems]

        channel_id = self._channel(options.channel, clip, problems)
        again = clip.path in self._choices.upload_again
        earlier = self._known.earlier.get((channel_id or "", clip.fingerprint))
        repeat = self._repeat(clip, channel_id, None if again else earlier)

        tags, dropped = fit_tags(product.tags if options.tags is None else options.tags)
        if dropped:
            problems.append(plans.TAGS_DROPPED(tags=", ".join(dropped[:10])))
        metadata = Metadata(
            title="", tags=tags, **options.model_dump(include=_DECLARATIONS, exclude_none=True)
        )
        recipe = self._recipe(product, clip, number, options, problems)
        if not repeat and not has_error(problems):
            slot = self._timetable.place(channel_id or "", number, options, product.schedule, problems)
            if slot:
                metadata = metadata.model_copy(update={"privacy": Privacy.PRIVATE, "publish_at": slot.at})
                recipe = recipe.model_copy(update={"rule": slot.rule})
        recipe, metadata = self._write(recipe, metadata, on_screen.description is None, problems)
        values = recipe.values_at(metadata.publish_at or self._now, metadata.language)
        comment, more = templates.render(options.first_comment or "", values, templates.COMMENT)
        problems += [problem for problem in more if problem not in problems]
        if comment and (metadata.made_for_kids or metadata.visibility is Visibility.PRIVATE):
            comment = ""
            problems.append(plans.NO_COMMENTS())
        kind = _kind(clip, options.kind, problems)

        if repeat:
            # Nothing will be sent, so nothing else about it needs mending.
            problems = [repeat]
            metadata = (earlier and earlier.metadata) or metadata
        return PlannedClip(
            clip=clip,
            folder=folder.path,
            product_key=product.key,
            product_name=product.name,
            price=float(product.price.amount) if product.price else None,
            link=recipe.values["shopee_link"] or None,
            video_number=number,
            kind=kind,
            channel_id=channel_id,
            metadata=metadata,
            recipe=recipe,
            playlist=options.playlist,
            first_comment=comment,
            thumbnail=options.thumbnail,
            upload_again=again,
            earlier=earlier,
            is_repeat=repeat is not None,
            problems=tuple(problems),
        )

    def _channel(self, wanted: str | None, clip: Clip, problems: list[Problem]) -> str | None:
        connected = self._known.channels
        if not connected:
            if self._needs_channel:
                problems.append(plans.NO_CHANNEL())
            return wanted
        matches = [channel for channel in connected if wanted in (None, channel.id, channel.title)]
        if len(matches) != 1:
            problems.append(
                plans.CHANNEL_NOT_CHOSEN() if matches else plans.UNKNOWN_CHANNEL(channel=wanted or "")
            )
            return None
        channel = matches[0]
        if (
            clip.facts
            and clip.facts.duration_s > UNVERIFIED_MAX_DURATION_S
            and not channel.allows_long_videos
        ):
            problems.append(plans.CHANNEL_NOT_VERIFIED(file=clip.path.name, channel=channel.title))
        return channel.id

    def _repeat(self, clip: Clip, channel_id: str | None, earlier: Earlier | None) -> Problem | None:
        if has_error(clip.problems) and not earlier:
            return None
        if earlier and earlier.status is Status.COMPLETED:
            return plans.ALREADY_UPLOADED(file=clip.path.name)
        if earlier and not earlier.status.can_be_replaced:
            return plans.ALREADY_QUEUED(file=clip.path.name)
        first = self._first_copies.setdefault((channel_id or "", clip.fingerprint), clip.path)
        return None if first == clip.path else plans.SAME_CONTENT(file=clip.path.name, other=str(first))

    def _recipe(
        self, product: Product, clip: Clip, number: int, options: Options, problems: list[Problem]
    ) -> Recipe:
        template = _template(options, problems)
        affiliate_id = self._settings.shopee.affiliate_id
        urls = [links.tracked(link.url, affiliate_id, clip.fingerprint) for link in product.links]
        problems += filter(None, (links.link_problem(url, affiliate_id) for url in urls))
        if not urls:
            problems.append(plans.NO_LINK())
        labelled = [
            f"{link.label}: {url}" if link.label else url
            for link, url in zip(product.links, urls, strict=True)
        ]
        return Recipe(
            title=_first_said(options.title, template.title if number == 1 else template.later_title),
            description=_first_said(options.description, template.description),
            timezone=(product.schedule and product.schedule.timezone) or self._settings.timezone,
            values={
                "product_name": product.name,
                "product_code": product.code,
                "price": str(product.price or ""),
                "discount": product.discount,
                "discount_code": product.discount_code,
                "short_description": product.short_description,
                "long_description": product.long_description,
                "shopee_link": urls[0] if urls else "",
                "other_links": "\n".join(labelled[1:]),
                "disclosure": template.disclosure if urls else "",
                "video_number": str(number),
            },
        )

    def _write(
        self, recipe: Recipe, metadata: Metadata, may_add_link: bool, problems: list[Problem]
    ) -> tuple[Recipe, Metadata]:
        """Fills in the text. A description from a file gets the link on top where it has none."""
        written, found = recipe.write(metadata, self._now)
        if recipe.values["shopee_link"] not in written.description:
            linked = recipe.model_copy(update={"description": "{shopee_link}\n\n" + recipe.description})
            if may_add_link and not has_error((with_link := linked.write(metadata, self._now))[1]):
                recipe, (written, found) = linked, with_link
            else:
                found.append(plans.LINK_LEFT_OUT(link=recipe.values["shopee_link"]))
        problems += found
        return recipe, written


def _first_said(stated: str | None, standard: str) -> str:
    return standard if stated is None else stated


def _template(options: Options, problems: list[Problem]) -> Template:
    standard = STANDARD_TH if (options.language or "th").startswith("th") else STANDARD_EN
    if options.template and options.template not in TEMPLATES:
        problems.append(plans.UNKNOWN_TEMPLATE(name=options.template, known=", ".join(TEMPLATES)))
    return TEMPLATES.get(options.template or "", standard)


def _kind(clip: Clip, stated: Kind | None, problems: list[Problem]) -> Kind:
    if clip.facts and stated and stated is not clip.facts.kind:
        disagreement = plans.NOT_A_SHORT if stated is Kind.SHORT else plans.IS_A_SHORT
        problems.append(disagreement(file=clip.path.name))
    return stated or (clip.facts.kind if clip.facts else Kind.VIDEO)
