"""What a plan is asked, and what it answers for each clip."""

from pathlib import Path
from typing import Self

from clipferry.domain.clips.clip import Clip, Kind
from clipferry.domain.clips.metadata import Metadata, Privacy
from clipferry.domain.clips.product import NOTHING_SAID, Options, Playlist
from clipferry.domain.clips.thumbnail import ThumbnailChoice
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.problems import Problem, has_error
from clipferry.domain.problems.plans import FOREIGN_LINK, LINK_EARNS_NOTHING
from clipferry.domain.queue.tasks import Status
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.domain.text.links import link_problem
from clipferry.domain.value import Value


class Choices(Value):
    """What was chosen for this import, by a flag or on screen. It beats everything else."""

    for_all: Options = NOTHING_SAID
    for_clip: dict[Path, Options] = {}  # noqa: RUF012 (pydantic copies it)
    schedule: Schedule | None = None
    """One schedule for the whole import, in place of the folders' own."""
    mix_products: bool = False
    """Products take turns, and each one's clips keep their order."""
    order: tuple[Path, ...] = ()
    """Clips that were put in order by hand. They come first."""
    also_channels: tuple[str, ...] = ()
    """Each clip goes to these too, and has a plan for each, after that for its own channel."""
    upload_again: frozenset[Path] = frozenset()
    left_out: frozenset[Path] = frozenset()
    queued_privacy: Privacy | None = None
    """For those of its clips that are in the queue already."""
    holds_same_footage: bool = False
    """For where nobody looks between the warning and the sending. `upload_again` lets a clip through."""


class Earlier(Value):
    """What became of the same content when it was queued for the same channel before."""

    status: Status
    task_id: str | None = None
    metadata: Metadata | None = None
    video_id: str | None = None
    playlist: Playlist | None = None
    first_comment: str = ""
    thumbnail: ThumbnailChoice | None = None
    """The seller's own. Its picture is relative to the clip's folder."""
    unanswered: Metadata | None = None
    """What its session was opened with, if the last block has left and YouTube has not answered."""
    again_run: str | None = None
    has_steps_due: bool = False
    abandoned_copy: "Earlier | None" = None
    """A later copy of this uploaded clip, which failed or was cancelled."""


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
    new_privacy: Privacy | None = None
    """What the clip, which is queued already, is changed to."""
    earlier: Earlier | None = None
    is_repeat: bool = False
    """It is queued or uploaded already, or stands twice in this import: it will not be sent again."""
    problems: tuple[Problem, ...] = ()

    @property
    def short_name(self) -> str:
        return self.recipe.values.get("short_name") or self.product_name

    @property
    def destination(self) -> tuple[Path, str | None]:
        """Its file and channel, which tell it from the other plans of an import."""
        return self.clip.path, self.channel_id

    @property
    def is_refused(self) -> bool:
        return has_error(self.problems)

    @property
    def will_upload(self) -> bool:
        return not self.is_refused and not self.is_repeat

    @property
    def has_earning_link(self) -> bool:
        """Whether its description or first comment has a link that pays this seller."""
        if not self.link or not (self.link in self.metadata.description or self.link in self.first_comment):
            return False
        is_in_doubt = LINK_EARNS_NOTHING.among(self.problems) or FOREIGN_LINK.among(self.problems)
        return not (is_in_doubt and link_problem(self.link, self.recipe.affiliate_id))

    def with_problem(self, problem: Problem | None) -> Self:
        return self.model_copy(update={"problems": (*self.problems, problem)}) if problem else self
