"""The thumbnail of the selected clip, and where it comes from."""

from typing import NamedTuple

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageReader

from clipferry.domain.clips.extras import thumbnail_of
from clipferry.domain.planning.planned import PlannedClip
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.session import Session
from clipferry.gui.screens.thumbnail.thumbnail_request import ThumbnailRequest


class Cover(NamedTuple):
    picture: bytes | None
    origin: str

    @property
    def is_upright(self) -> bool:
        jpeg = QBuffer()
        jpeg.setData(self.picture or b"")
        size = QImageReader(jpeg).size()
        return size.height() > size.width()


def cover_of(planned: PlannedClip, session: Session, thumbnails: PictureCache) -> Cover:
    """With no picture until it has been made."""
    _ = session.words
    if thumbnail_of(planned, session.settings) is None:
        return Cover(None, _("YouTube picks the thumbnail"))
    request = ThumbnailRequest.of(planned, session)
    if request.choice.picture:
        origin = _("Your own picture")
    else:
        origin = _("Automatic thumbnail") if request.choice.frame_s is None else _("The frame you picked")
    return Cover(thumbnails.get(request, lambda: request.make().jpeg), origin)
