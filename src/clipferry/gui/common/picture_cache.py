"""A small picture for each clip, made only when its row is on screen."""

from collections import OrderedDict, deque
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from clipferry.gui.common.session import Session
from clipferry.lazy import lazy_imports

with lazy_imports():
    from clipferry.media.frames import frame

_WIDTH = 256
_KEPT = 500
_SCREENFUL = 16
_REST_MS = 120


class PictureCache(QObject):
    arrived = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._made: OrderedDict[Path, bytes | None] = OrderedDict()
        # Rows that were scrolled past fall off the far end.
        self._wanted: deque[tuple[Path, float]] = deque(maxlen=_SCREENFUL)
        self._making: Path | None = None
        # Nothing is made while new rows keep coming. Once the list rests, those on screen ask again.
        self._seen: set[Path] = set()
        self._scrolling = QTimer(self, singleShot=True, interval=_REST_MS)
        self._scrolling.timeout.connect(self.arrived)

    def of(self, video: Path, at_s: float = 0) -> bytes | None:
        """A JPEG, or None until `arrived`, and for a file that has no picture."""
        if video in self._made:
            self._made.move_to_end(video)
            return self._made[video]
        if video not in self._seen:
            self._notice(video)
        elif not self._scrolling.isActive() and video != self._making and (video, at_s) not in self._wanted:
            self._wanted.append((video, at_s))
            self._make_next()
        return None

    def forget(self) -> None:
        """For when the files may have changed."""
        self._made.clear()

    def _notice(self, video: Path) -> None:
        if len(self._seen) >= _KEPT:
            self._seen.clear()
        self._seen.add(video)
        self._wanted.clear()
        self._scrolling.start()

    def _make_next(self) -> None:
        if self._making or not self._wanted:
            return
        video, at_s = self._wanted.popleft()
        self._making = video
        keep = partial(self._keep, video)
        self._session.compute(partial(frame, video, at_s, _WIDTH), keep, lambda _problem: keep(None))

    def _keep(self, video: Path, picture: bytes | None) -> None:
        self._made[video] = picture
        if len(self._made) > _KEPT:
            self._made.popitem(last=False)
        self._making = None
        self._make_next()
        self.arrived.emit()
