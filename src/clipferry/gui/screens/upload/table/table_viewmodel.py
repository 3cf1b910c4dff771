"""The table of clips: its rows, what is selected, and titles that are edited as in a spreadsheet."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QItemSelection, QItemSelectionModel

from clipferry.domain.planning.posting_order import moved
from clipferry.domain.text.spreadsheet import first_column
from clipferry.domain.text.templates import as_template
from clipferry.gui.common.display_values import Note, Tone
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.thumbnail.thumbnail_request import ThumbnailRequest
from clipferry.gui.screens.upload import remarks
from clipferry.gui.screens.upload.listed_clip import ListedClip
from clipferry.gui.screens.upload.pending_import import PendingImport
from clipferry.gui.screens.upload.preview import Preview
from clipferry.gui.screens.upload.table.table_model import ClipRow, ClipTableModel, Column
from clipferry.gui.screens.upload.table.undoable_edits import UndoableEdits

_Select = QItemSelectionModel.SelectionFlag


class TableViewModel(ScreenViewModel):
    def __init__(self, session: Session, pending: PendingImport, replan: Callable[[], None]) -> None:
        super().__init__(session)
        self._pictures = session.shared(PictureCache)
        self.covers = PictureCache(session, kept=60, most_waiting=1)
        self._replan = replan
        self.preview = Preview()
        self._clips: Sequence[ListedClip] = ()
        self.shows_posted = False
        self.rows = ClipTableModel(self._row, lambda at: self._clips[at].is_editable, self._headings, self)
        self.selection = QItemSelectionModel(self.rows, self)
        self.edits = UndoableEdits(pending, self._edited, self)
        self.selection.currentRowChanged.connect(self.changed)
        self._pictures.arrived.connect(self.rows.redraw)
        self.covers.arrived.connect(self.rows.redraw)

    # Showing

    def show(self, preview: Preview) -> None:
        self.preview = preview
        self.shows_posted &= bool(preview.posted)
        self._list([*preview.new, *preview.posted] if self.shows_posted else preview.new)

    @property
    def current(self) -> ListedClip | None:
        position = self.selection.currentIndex().row()
        return self._clips[position] if 0 <= position < len(self._clips) else None

    @property
    def has_channel_column(self) -> bool:
        return self.preview.has_mixed_channels

    @property
    def fold_label(self) -> str:
        """Empty where no clip is posted."""
        _, count = self._session.words, len(self.preview.posted)
        if self.shows_posted:
            return _("Hide the {count} posted or queued", count=count)
        return _("Show the {count} posted or queued", count=count) if count else ""

    def toggle_fold(self) -> None:
        self.shows_posted = not self.shows_posted
        self.show(self.preview)
        if self.shows_posted:
            self.select(len(self.preview.new))

    def picture(self, position: int) -> bytes | None:
        """Asked only for rows on screen, since asking has it made."""
        planned = self._clips[position].lead
        if planned.thumbnail and (chosen := self.covers.get(ThumbnailRequest.of(planned, self._session))):
            return chosen
        facts = planned.clip.facts
        return self._pictures.of(planned.clip.path, min(1, facts.duration_s / 2)) if facts else None

    @property
    def current_picture(self) -> bytes | None:
        return self.picture(self.selection.currentIndex().row()) if self.current else None

    def forget_pictures(self) -> None:
        self._pictures.forget()
        self.covers.forget()

    def path_at(self, position: int) -> Path:
        return self._clips[position].path

    def select(self, position: int) -> None:
        self._select([position], position)

    # Editing

    def title_to_edit(self, position: int) -> str:
        listed = self._clips[position]
        typed = self.edits.typed_title(listed.path)
        return as_template(listed.lead.metadata.title) if typed is None else typed

    def set_title(self, clip: Path, title: str) -> None:
        """An empty one gives way to the template's."""
        self.edits.set_titles({clip: title.strip() or None})

    def copied_titles(self) -> str:
        return "\n".join(self._title(self._clips[position]) for position in self._selected())

    def paste_titles(self, text: str) -> None:
        """A column goes down from the first selected row, and a single title fills the selection."""
        _, titles, selected = self._session.words, first_column(text), self._selected()
        if not (titles and selected):
            return
        if len(titles) == 1:
            targets, titles = selected, titles * len(selected)
        else:
            targets = list(range(selected[0], min(selected[0] + len(titles), len(self.preview.new))))
        self._set_titles((row, title) for row, title in zip(targets, titles, strict=False) if title)
        self._select(targets or selected, selected[0])
        if spare := len(titles) - len(targets):
            said = _("Pasted titles that had no clip left to go to: {count}", count=spare)
            self._session.told.emit(Note(said, Tone.WARNING))

    def fill_down(self) -> None:
        """Like a formula, the title takes each row's own product name, price and number."""
        selected = self._selected()
        if len(selected) == 1 and selected[0]:
            selected.insert(0, selected[0] - 1)
        if len(selected) > 1:
            source = self._clips[selected[0]]
            title = self.edits.typed_title(source.path) or source.lead.recipe.title
            pattern = source.lead.recipe.model_copy(update={"title": title}).with_variables().title
            self._set_titles((position, pattern) for position in selected[1:])

    def reset_titles(self) -> None:
        self._set_titles((position, None) for position in self._selected())

    def remove_selected(self) -> None:
        self.edits.remove([self._clips[position].path for position in self._selected()])

    # Ordering

    @property
    def movable_rows(self) -> int:
        """From the top. A posted clip has its time already."""
        return len(self.preview.new)

    def move_selected(self, before: int) -> None:
        """In front of that row. Publish times go by the order of the rows."""
        new, posted = self._clips[: self.movable_rows], self._clips[self.movable_rows :]
        order = moved(new, (position for position in self._selected() if position < len(new)), before)
        if any(one is not other for one, other in zip(order, new, strict=True)):
            self._list([*order, *posted])
            self.edits.reorder([listed.path for listed in order])

    def nudge_selected(self, rows: int) -> None:
        if selected := self._selected():
            before = selected[0] + rows if rows < 0 else selected[-1] + 1 + rows
            self.move_selected(min(max(before, 0), self.movable_rows))

    def _edited(self) -> None:
        self.rows.redraw()
        self._replan()

    def _set_titles(self, titles: Iterable[tuple[int, str | None]]) -> None:
        wanted = ((self._clips[position], title) for position, title in titles)
        self.edits.set_titles({listed.path: title for listed, title in wanted if listed.is_editable})

    def _selected(self) -> list[int]:
        selection = self.selection.selection()
        spans = map(selection.at, range(selection.count()))
        return sorted({position for span in spans for position in range(span.top(), span.bottom() + 1)})

    def _select(self, positions: Sequence[int], current: int) -> None:
        """`positions` are in rising order."""
        selection = QItemSelection()
        for _offset, run in groupby(enumerate(positions), lambda pair: pair[1] - pair[0]):
            span = [position for _number, position in run]
            selection.select(self.rows.index(span[0], 0), self.rows.index(span[-1], len(Column) - 1))
        self.selection.setCurrentIndex(self.rows.index(current, Column.TITLE), _Select.NoUpdate)
        self.selection.select(selection, _Select.ClearAndSelect)

    def _list(self, clips: Sequence[ListedClip]) -> None:
        """The selection follows its clips. Where they have gone, it stays at its place."""
        before, selected, was_at = self._clips, self._selected(), self.selection.currentIndex().row()
        self.rows.resize(min(len(before), len(clips)))
        self._clips = clips
        self.rows.resize(len(clips))
        watched = {*selected, was_at}
        has_stayed = all(0 <= at < len(clips) and clips[at].path == before[at].path for at in watched)
        if clips and not has_stayed:
            positions = {listed.path: position for position, listed in enumerate(clips)}
            nearest = min(max(was_at, 0), len(clips) - 1)
            current = positions.get(before[was_at].path, nearest) if was_at >= 0 else nearest
            kept = sorted(positions[path] for at in selected if (path := before[at].path) in positions)
            self._select(kept or [current], current)
        self.changed.emit()

    def _headings(self) -> tuple[str, ...]:
        _ = self._session.words
        return "", _("Title"), _("Product"), _("Channel"), _("Publishing")

    def _title(self, listed: ListedClip) -> str:
        planned, typed = listed.lead, self.edits.typed_title(listed.path)
        if typed is None or typed == planned.recipe.title or not listed.is_editable:
            return planned.metadata.title
        # The plan of a long list takes a moment, and one title need not wait for it.
        recipe = planned.recipe.model_copy(update={"title": typed})
        return recipe.write(planned.metadata, self._session.app.clock())[0].title

    def _row(self, position: int) -> ClipRow:
        _, listed = self._session.words, self._clips[position]
        planned, metadata = listed.lead, listed.lead.metadata
        channels = (self._session.channel_title(each.channel_id) for each in listed.unsent or listed.copies)
        return ClipRow(
            title=self._title(listed) or listed.path.name,
            product=planned.short_name,
            channel=", ".join(filter(None, channels)),
            publishing=_.time(at) if (at := metadata.publish_at) else _.visibility(metadata.visibility),
            status=remarks.status(listed, _),
            explanation="\n".join(map(_.cause, remarks.problems_of(listed))),
            is_editable=listed.is_editable,
            is_edited=self.edits.typed_title(listed.path) is not None,
        )
