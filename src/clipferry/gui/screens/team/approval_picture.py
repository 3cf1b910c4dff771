"""The picture of the clip in view: the thumbnail that would be published, or else one of its frames."""

from collections.abc import Callable
from functools import partial

from clipferry.domain.clips.clip import Kind
from clipferry.domain.problems import Refusal
from clipferry.features.team.model import Submission
from clipferry.gui.common.session import Refresher, Session
from clipferry.media import thumbnails
from clipferry.media.frames import frame

_WIDTH = 640

Made = tuple[Submission | None, bytes | None]


class ApprovalPicture:
    def __init__(self, session: Session, arrived: Callable[[], object]) -> None:
        self._arrived = arrived
        self._wanted: Submission | None = None
        self._made: Made = (None, None)
        self._maker = Refresher(session, lambda: partial(_make, self._wanted), self._keep)

    def of(self, clip: Submission) -> bytes | None:
        """None until `arrived`, and for a file that this computer cannot read."""
        if clip != self._wanted:
            self._wanted = clip
            self._maker.request()
        return self._made[1] if self._made[0] == clip else None

    def _keep(self, made: Made) -> None:
        self._made = made
        self._arrived()


def _make(clip: Submission | None) -> Made:
    try:
        return clip, _picture(clip) if clip else None
    except Refusal:
        return clip, None


def _picture(clip: Submission) -> bytes:
    if (choice := clip.extras.thumbnail) is None:
        return frame(clip.file, clip.duration_s / 2, _WIDTH)
    if choice.picture:
        choice = choice.model_copy(update={"picture": clip.file.parent / choice.picture})
    kind = thumbnails.kind_on_youtube(clip.file, Kind.VIDEO)
    return thumbnails.make(clip.file, clip.duration_s, choice, clip.offer, kind).jpeg
