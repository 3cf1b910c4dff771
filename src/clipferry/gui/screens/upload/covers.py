"""The thumbnails of the clips on screen, made only for the one that is looked at."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageReader

from clipferry.domain.clips.extras import thumbnail_of
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.problems import Refusal
from clipferry.gui.common.session import Refresher, Session
from clipferry.lazy import lazy_imports

with lazy_imports():
    from clipferry.gui.screens.thumbnail.thumbnail_request import ThumbnailRequest

_KEPT = 60


class Cover(NamedTuple):
    picture: bytes | None
    origin: str

    @property
    def is_upright(self) -> bool:
        jpeg = QBuffer()
        jpeg.setData(self.picture or b"")
        size = QImageReader(jpeg).size()
        return size.height() > size.width()


class Covers:
    def __init__(self, session: Session, arrived: Callable[[], object]) -> None:
        self._session = session
        self._arrived = arrived
        self._made: dict[ThumbnailRequest, bytes | None] = {}
        self._wanted: ThumbnailRequest | None = None
        self._maker = Refresher(session, lambda: partial(_made, self._wanted), self._keep)

    def of(self, planned: PlannedClip) -> Cover:
        """With no picture until `arrived`."""
        _ = self._session.words
        if thumbnail_of(planned, self._session.settings) is None:
            return Cover(None, _("YouTube picks the thumbnail"))
        order = ThumbnailRequest.of(planned, self._session)
        if order not in self._made and order != self._wanted:
            self._wanted = order
            self._maker.request()
        if order.choice.picture:
            origin = _("Your own picture")
        else:
            origin = _("Automatic thumbnail") if order.choice.frame_s is None else _("The frame you picked")
        return Cover(self._made.get(order), origin)

    def chosen_for(self, planned: PlannedClip) -> bytes | None:
        """The thumbnail that the user chose on screen, if it is at hand."""
        return self._made.get(ThumbnailRequest.of(planned, self._session)) if planned.thumbnail else None

    def forget(self) -> None:
        """For when the files may have changed."""
        self._made, self._wanted = {}, None

    def _keep(self, made: dict[ThumbnailRequest, bytes | None]) -> None:
        self._made = dict([*self._made.items(), *made.items()][-_KEPT:])
        self._arrived()


def _made(order: ThumbnailRequest | None) -> dict[ThumbnailRequest, bytes | None]:
    if order is None:
        return {}
    try:
        return {order: order.make().jpeg}
    except Refusal:
        return {order: None}
