"""What a clip gets once its bytes have arrived."""

from collections.abc import Sized
from datetime import datetime
from pathlib import Path

from clipferry.domain.clips.clip import Caption, Kind
from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.clips.product import Playlist
from clipferry.domain.clips.thumbnail import ThumbnailChoice, ThumbnailStyle, ThumbnailText
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.queue.quota import STEP_COSTS
from clipferry.domain.queue.tasks import StepKind
from clipferry.domain.settings import Settings
from clipferry.domain.value import Value


class Extras(Value):
    """Paths are relative to the clip's folder, so that they move with it."""

    thumbnail: ThumbnailChoice | None = None
    auto_thumbnail: bool = False
    """Nobody asked for the thumbnail, so it is dropped without a word where it cannot be had."""
    playlist: Playlist | None = None
    captions: tuple[Caption, ...] = ()
    first_comment: str = ""
    superseded: Metadata | None = None
    """What an unanswered session was opened with, if the clip has been given other metadata since."""
    again_run: str | None = None
    """Shared by the clips of one "upload again", however many imports it takes to finish them."""

    @classmethod
    def of(cls, planned: PlannedClip, settings: Settings) -> "Extras":
        clip = planned.clip

        def relative(path: Path) -> Path:
            return path.relative_to(clip.path.parent) if path.is_relative_to(clip.path.parent) else path

        thumbnail = thumbnail_of(planned, settings)
        if thumbnail and thumbnail.picture:
            thumbnail = thumbnail.model_copy(update={"picture": relative(thumbnail.picture)})
        return cls(
            thumbnail=thumbnail,
            auto_thumbnail=bool(thumbnail) and not (planned.thumbnail or clip.thumbnail),
            playlist=planned.playlist,
            captions=tuple(
                track.model_copy(update={"path": relative(track.path)}) for track in clip.captions
            ),
            first_comment=planned.first_comment,
        )

    def steps(self) -> list[tuple[StepKind, int]]:
        """Each step with its part, which tells one caption track from another."""
        counts = _counts(self.thumbnail, self.playlist, self.captions, self.first_comment)
        return [(kind, part) for kind, count in counts.items() for part in range(count)]

    @property
    def units(self) -> int:
        return sum(STEP_COSTS[kind] for kind, _ in self.steps())


def units_of(planned: PlannedClip, settings: Settings) -> int:
    """As `Extras.of(…).units`, for a forecast of thousands."""
    counts = _counts(
        _has_thumbnail(planned, settings), planned.playlist, planned.clip.captions, planned.first_comment
    )
    return sum(STEP_COSTS[kind] * count for kind, count in counts.items())


def thumbnail_of(planned: PlannedClip, settings: Settings) -> ThumbnailChoice | None:
    """What was chosen on screen, else the picture beside the clip, else a frame. Its style is settled."""
    clip = planned.clip
    if not _has_thumbnail(planned, settings):
        return None
    choice = planned.thumbnail or ThumbnailChoice(picture=clip.thumbnail)
    usual = ThumbnailStyle.PLAIN if choice.picture else settings.thumbnail.style
    return choice.model_copy(update={"style": choice.style or usual})


def thumbnail_text_of(recipe: Recipe, metadata: Metadata, now: datetime) -> ThumbnailText:
    """As it will be when the clip is published: a discount may have ended by then."""
    return ThumbnailText.of(
        recipe.values_at(metadata.publish_at or now, metadata.language), metadata.language
    )


def _has_thumbnail(planned: PlannedClip, settings: Settings) -> bool:
    clip = planned.clip
    is_short = Kind.SHORT in (planned.kind, clip.facts and clip.facts.kind)
    return bool(planned.thumbnail or clip.thumbnail or (settings.thumbnail.auto and not is_short))


def _counts(thumbnail: object, playlist: object, captions: Sized, comment: str) -> dict[StepKind, int]:
    return {
        StepKind.READ_BACK: 1,
        StepKind.THUMBNAIL: bool(thumbnail),
        StepKind.PLAYLIST: bool(playlist),
        StepKind.CAPTIONS: len(captions),
        StepKind.COMMENT: bool(comment),
    }
