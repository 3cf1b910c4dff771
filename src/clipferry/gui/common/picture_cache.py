"""JPEGs made off the GUI thread, one at a time, and only for what is on screen."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from clipferry.gui.common.session import Session
from clipferry.media.frames import frame

_ROW_PICTURE_WIDTH = 256
_SCROLL_REST_MS = 120
_GATHER_MS = 100


class PictureCache(QObject):
    """The clip lists share one, as `session.shared(PictureCache)`. A large picture has one of its own."""

    arrived = Signal()

    def __init__(self, session: Session, *, kept: int = 500, most_waiting: int = 16) -> None:
        super().__init__(session)
        self._session, self._kept, self._most_waiting = session, kept, most_waiting
        self._made: OrderedDict[Hashable, bytes | None] = OrderedDict()
        self._waiting: OrderedDict[Hashable, Callable[[], bytes]] = OrderedDict()
        self._making: Hashable | None = None
        # Nothing is made while new rows keep coming. Once the list rests, those on screen ask again.
        self._seen: set[Path] = set()
        self._scrolling = QTimer(self, singleShot=True, interval=_SCROLL_REST_MS)
        self._scrolling.timeout.connect(self.arrived)
        # Each arrival redraws a whole list, so those that follow closely are told together.
        self._gathering = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gathering.timeout.connect(self.arrived)

    def get(self, key: Hashable, make: Callable[[], bytes] | None = None) -> bytes | None:
        """None until `arrived`, and where `make` is refused. Without `make`, only what is at hand."""
        if key in self._made:
            self._made.move_to_end(key)
            return self._made[key]
        if make and key != self._making:
            self._waiting[key] = make
            if len(self._waiting) > self._most_waiting:
                self._waiting.popitem(last=False)
            self._make_next()
        return None

    def of(self, video: Path, at_s: float = 0) -> bytes | None:
        """A small frame for a row of a list, made once the list has stopped scrolling."""
        if video not in self._made and video not in self._seen:
            if len(self._seen) >= self._kept:
                self._seen.clear()
            self._seen.add(video)
            self._waiting.clear()
            self._scrolling.start()
        make = None if self._scrolling.isActive() else partial(frame, video, at_s, _ROW_PICTURE_WIDTH)
        return self.get(video, make)

    def forget(self) -> None:
        """For when the files may have changed."""
        self._made.clear()

    def _make_next(self) -> None:
        if self._making is None and self._waiting:
            self._making, make = self._waiting.popitem(last=False)
            self._session.compute(make, self._keep, lambda _problem: self._keep(None))

    def _keep(self, picture: bytes | None) -> None:
        self._made[self._making], self._making = picture, None
        if len(self._made) > self._kept:
            self._made.popitem(last=False)
        self._make_next()
        if self._making is None:
            self._gathering.stop()
            self.arrived.emit()
        elif not self._gathering.isActive():
            self._gathering.start()
