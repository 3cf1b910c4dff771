from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import Signal

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.thumbnail import ThumbnailChoice, ThumbnailStyle
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.problems import Problem
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import Note, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.thumbnail.thumbnail_request import ThumbnailRequest
from clipferry.media import thumbnails
from clipferry.media.pictures import PICTURE_SUFFIXES, check_picture
from clipferry.media.thumbnails import Thumbnail

STRIP_FRAMES = 8
PICTURE_PATTERNS = " ".join(f"*{suffix}" for suffix in PICTURE_SUFFIXES)
_STRIP_WIDTH = 240


class Pick(NamedTuple):
    """A picture that can be pressed."""

    value: Any
    label: str
    picture: bytes | None
    is_chosen: bool


class ThumbnailViewModel(ScreenViewModel):
    chosen = Signal(object)
    """With the `ThumbnailChoice`."""

    def __init__(self, session: Session, planned: PlannedClip) -> None:
        super().__init__(session)
        self._order = ThumbnailRequest.of(planned, session)
        self._maker = Refresher(session, self._making, self._show, self._not_made)
        self._made: dict[ThumbnailStyle, Thumbnail] = {}
        self._strip: list[tuple[float, bytes]] = []
        self._problem: Problem | None = None

    def load(self) -> None:
        self._maker.request()
        video, duration_s = self._order.video, self._order.duration_s
        strip = partial(thumbnails.strip, video, duration_s, STRIP_FRAMES, _STRIP_WIDTH)
        self._session.compute(strip, self._show_strip, self._warn)

    @property
    def is_upright(self) -> bool:
        return self._order.kind is Kind.SHORT

    @property
    def picture(self) -> bytes | None:
        made = self._made.get(self._style)
        return made.jpeg if made else None

    @property
    def styles(self) -> list[Pick]:
        jpegs = {style.value: made.jpeg for style, made in self._made.items()}
        options = drafts.styles(self._session.words)
        return [Pick(value, label, jpegs.get(value), value == self._style) for value, label in options]

    @property
    def frames(self) -> list[Pick]:
        _, chosen = self._session.words, self._order.choice.frame_s
        return [Pick(at_s, _.duration(at_s), jpeg, at_s == chosen) for at_s, jpeg in self._strip]

    @property
    def is_automatic(self) -> bool:
        return self._order.choice.picture is None and self._order.choice.frame_s is None

    @property
    def own_picture(self) -> str:
        return picture.name if (picture := self._order.choice.picture) else ""

    @property
    def notes(self) -> list[Note]:
        _, made = self._session.words, self._made.get(self._style)
        if self._problem:
            return [self._session.note(self._problem)]
        text = _("Text cannot be drawn on this computer, so the thumbnail is the picture alone.")
        return [Note(text, Tone.WARNING)] if made and made.lacks_words else []

    @property
    def can_save(self) -> bool:
        return bool(self._made) and not self._maker.is_running

    def choose_style(self, style: str) -> None:
        choice = self._order.choice.model_copy(update={"style": ThumbnailStyle(style)})
        self._order = self._order._replace(choice=choice)
        self.changed.emit()

    def choose_frame(self, at_s: float | None) -> None:
        """None leaves the frame to Clipferry."""
        self._take(ThumbnailChoice(frame_s=at_s, style=self._style))

    def choose_picture(self, paths: Sequence[Path]) -> None:
        """It is shown as it is, until a style is chosen for it."""
        choice = ThumbnailChoice(picture=paths[0], style=ThumbnailStyle.PLAIN)
        check = partial(check_picture, paths[0])
        self._session.compute(check, lambda _none: self._take(choice), self._warn)

    def save(self, *, as_usual_style: bool) -> None:
        if as_usual_style:
            self._session.change_settings({"thumbnail.auto": True, "thumbnail.style": self._style.value})
        self.chosen.emit(self._order.choice)

    def close(self) -> None:
        """The session outlives the dialog, and must not keep its pictures."""
        self._made, self._strip = {}, []

    @property
    def _style(self) -> ThumbnailStyle:
        return self._order.choice.style or ThumbnailStyle.PLAIN

    def _take(self, choice: ThumbnailChoice) -> None:
        self._order, self._problem = self._order._replace(choice=choice), None
        self._maker.request()
        self.changed.emit()

    def _making(self) -> Callable[[], dict[ThumbnailStyle, Thumbnail]]:
        return partial(self._order.in_styles, list(ThumbnailStyle))

    def _show(self, made: dict[ThumbnailStyle, Thumbnail]) -> None:
        if not self._maker.is_outdated:
            self._made = made
            self.changed.emit()

    def _not_made(self, problem: Problem) -> None:
        self._made = {}
        self._warn(problem)

    def _show_strip(self, strip: list[tuple[float, bytes]]) -> None:
        self._strip = strip
        self.changed.emit()

    def _warn(self, problem: Problem) -> None:
        self._problem = problem
        self.changed.emit()
