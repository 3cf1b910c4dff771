"""What a clip gets once its bytes have arrived."""

from pathlib import Path

from clipferry.domain.clip import Caption, Kind
from clipferry.domain.plan import PlannedClip
from clipferry.domain.product import Playlist
from clipferry.domain.quota import STEP_COSTS
from clipferry.domain.settings import Settings
from clipferry.domain.tasks import StepKind
from clipferry.domain.value import Value


class Extras(Value):
    """Paths are relative to the clip's folder, so that they move with it."""

    thumbnail: Path | None = None
    auto_thumbnail: bool = False
    playlist: Playlist | None = None
    captions: tuple[Caption, ...] = ()
    first_comment: str = ""

    @classmethod
    def of(cls, planned: PlannedClip, settings: Settings) -> "Extras":
        clip = planned.clip

        def relative(path: Path) -> Path:
            return path.relative_to(clip.path.parent) if path.is_relative_to(clip.path.parent) else path

        is_short = Kind.SHORT in (planned.kind, clip.facts and clip.facts.kind)
        return cls(
            thumbnail=relative(clip.thumbnail) if clip.thumbnail else None,
            auto_thumbnail=settings.thumbnail.auto and not clip.thumbnail and not is_short,
            playlist=planned.playlist,
            captions=tuple(
                track.model_copy(update={"path": relative(track.path)}) for track in clip.captions
            ),
            first_comment=planned.first_comment,
        )

    def steps(self) -> list[tuple[StepKind, int]]:
        """Each step with its part, which tells one caption track from another."""
        counts = {
            StepKind.READ_BACK: 1,
            StepKind.THUMBNAIL: bool(self.thumbnail or self.auto_thumbnail),
            StepKind.PLAYLIST: bool(self.playlist),
            StepKind.CAPTIONS: len(self.captions),
            StepKind.COMMENT: bool(self.first_comment),
        }
        return [(kind, part) for kind, count in counts.items() for part in range(count)]

    @property
    def units(self) -> int:
        return sum(STEP_COSTS[kind] for kind, _ in self.steps())
