"""The grid's list model and selection. A tile, with its picture, is made only when it is drawn."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QItemSelection, QItemSelectionModel, QModelIndex, Qt

from clipferry.domain.text.dates import day_in_words
from clipferry.gui.common.lazy_list_model import Index
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.session import Session
from clipferry.gui.screens.sorting.sortable_clip import SortableClip

_TOP = QModelIndex()
_MOST_ON_SCREEN = 60
_Flag = QItemSelectionModel.SelectionFlag


class ClipTile(NamedTuple):
    name: str
    day: str
    time: str
    length: str
    product: str


class ClipGridModel(QAbstractListModel):
    def __init__(self, session: Session, product_name: Callable[[SortableClip], str]) -> None:
        super().__init__(session)
        self._session, self._product_name = session, product_name
        self._pictures = PictureCache(session, most_waiting=_MOST_ON_SCREEN)
        self.picture_arrived = self._pictures.arrived
        self.groups: list[range] = []
        """For each position, those of the clips that were filmed with it."""
        self.clips: Sequence[SortableClip] = ()
        self.selection = QItemSelectionModel(self, self)

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.clips)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        tile = self.tile(index.row())
        return ", ".join(filter(None, (tile.name, tile.day, tile.time, tile.length, tile.product)))

    def tile(self, position: int) -> ClipTile:
        _, clip = self._session.words, self.clips[position]
        at = clip.filmed_at.astimezone(_.zone)
        day, length = day_in_words(at, _.language), _.duration(clip.duration_s) if clip.duration_s else ""
        product = self._product_name(clip)
        return ClipTile(clip.video.name, day, f"{at:%H:%M}", length, product)

    def picture(self, position: int) -> bytes | None:
        clip = self.clips[position]
        return self._pictures.of(clip.video, min(1, clip.duration_s / 2))

    @property
    def selected(self) -> list[SortableClip]:
        ranges = self.selection.selection()
        rows = {
            row for n in range(ranges.count()) for row in range(ranges.at(n).top(), ranges.at(n).bottom() + 1)
        }
        return [self.clips[row] for row in sorted(rows)]

    def show(
        self, clips: Sequence[SortableClip], at: int = 0, selected: Collection[SortableClip] = ()
    ) -> None:
        """The cursor goes to the first of `selected`, else to the position `at`."""
        self.beginResetModel()
        self.clips, self.groups = clips, []
        for _, group in groupby(clip.group for clip in clips):
            first, size = len(self.groups), len(list(group))
            self.groups += [range(first, first + size)] * size
        self.endResetModel()
        rows = [row for row, clip in enumerate(clips) if clip in selected]
        chosen = QItemSelection()
        for _, run in groupby(enumerate(rows), lambda numbered: numbered[1] - numbered[0]):
            together = [row for _, row in run]
            chosen.select(self.index(together[0]), self.index(together[-1]))
        self.selection.setCurrentIndex(
            self.index(rows[0] if rows else min(at, len(clips) - 1)), _Flag.NoUpdate
        )
        self.selection.select(chosen, _Flag.ClearAndSelect)

    def is_group_selected(self, position: int) -> bool:
        return all(self.selection.isSelected(self.index(row)) for row in self.groups[position])

    def toggle_group(self, position: int, *, adding: bool = False) -> None:
        """Selects the clips that were filmed with this one, or lets them go if they are selected."""
        group = self.groups[position]
        how = _Flag.Select if adding else _Flag.ClearAndSelect
        how = _Flag.Deselect if self.is_group_selected(position) else how
        self.selection.setCurrentIndex(self.index(position), _Flag.NoUpdate)
        self.selection.select(QItemSelection(self.index(group[0]), self.index(group[-1])), how)
