"""The clips of the schedule's preview, in the order in which they take their times."""

from collections.abc import Collection, Sequence
from itertools import chain
from operator import attrgetter

from PySide6.QtCore import Signal

from clipferry.domain.planning.posting_order import grouped, moved, round_robin
from clipferry.features.scheduling.model import ClipToSchedule
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session


class OrderViewModel(ScreenViewModel):
    picture_arrived = Signal()

    def __init__(self, session: Session, clips: Sequence[ClipToSchedule]) -> None:
        super().__init__(session)
        self._pictures = session.shared(PictureCache)
        self._pictures.arrived.connect(self.picture_arrived)
        self.clips = list(clips)
        self._names_channels = len({clip.channel_id for clip in clips}) > 1
        self.is_changed = False
        self.has_several_products = len(self._by_product()) > 1
        self.takes_turns = self.clips == list(round_robin(self._by_product()))

    def name(self, position: int) -> str:
        clip = self.clips[position]
        channel = self._session.channel_title(clip.channel_id) if self._names_channels else ""
        return " · ".join(filter(None, (clip.product_name, clip.video.name, channel)))

    def picture(self, position: int) -> bytes | None:
        return self._pictures.of(self.clips[position].video)

    def take_turns(self, is_wanted: bool) -> None:
        """Otherwise each product's clips follow one another."""
        products = self._by_product()
        self._arrange(list(round_robin(products) if is_wanted else chain(*products)), is_wanted)

    def move(self, rows: Collection[int], before: int) -> None:
        if (clips := moved(self.clips, rows, before)) != self.clips:
            self._arrange(clips, takes_turns=False)

    def _arrange(self, clips: list[ClipToSchedule], takes_turns: bool) -> None:
        self.clips, self.takes_turns, self.is_changed = clips, takes_turns, True
        self.changed.emit()

    def _by_product(self) -> list[list[ClipToSchedule]]:
        return grouped(self.clips, attrgetter("product_name"))
