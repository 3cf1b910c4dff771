from PySide6.QtWidgets import QWidget

from clipferry.gui.common.display_values import Note
from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, Part, column, panel, row, scrolling
from clipferry.gui.common.widgets.clip_form import ClipForm
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.player import play_clip
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.common.widgets.tiles import Tile
from clipferry.gui.screens.clip_editor.clip_editor_viewmodel import ClipEditorViewModel
from clipferry.gui.screens.thumbnail.thumbnail_view import ThumbnailDialog
from clipferry.gui.screens.thumbnail.thumbnail_viewmodel import ThumbnailViewModel

_PICTURE_SIDE, _SIDE_WIDTH = 208, 216


class ClipEditorDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, editor: ClipEditorViewModel) -> None:
        _ = look.words
        super().__init__(parent, _("Edit the clip"), 820)
        self._look, self._editor = look, editor
        self._refusal = Notes(look)
        self._picture = Tile(look, _PICTURE_SIDE)
        self._picture.clicked.connect(self._play)
        self._choose = Button(look, _("Change the thumbnail"), editor.choose_thumbnail, "image-outline")
        play = Button(look, _("Play the clip"), self._play, "play")
        picture = row(STRETCH, self._picture, STRETCH, gap=0)
        side = panel(column(picture, play, self._choose, Text(editor.facts, "small"), STRETCH, gap=6))
        side.setFixedWidth(_SIDE_WIDTH)
        form = ClipForm(look)
        form.edited.connect(editor.edit)
        editor.changed.connect(self._refresh)
        editor.saved.connect(self.accept)
        editor.refused.connect(self._show_refusal)
        editor.thumbnail_asked.connect(self._ask_thumbnail)
        save = Button(look, _("Save and retry") if editor.will_retry else _("Save"), editor.save, role="main")
        inside = scrolling(column(form, STRETCH))
        form.fill(editor.form)
        self._refresh()
        parts: list[Part] = [self._refusal, row(side, inside, gap=PAD, grow=inside)]
        self.present(parts, [Button(look, _("Go back"), self.reject), save], 650)
        # So that Space plays the clip.
        play.setFocus()
        editor.load()

    def _refresh(self) -> None:
        _ = self._look.words
        self._picture.set_upright(self._editor.is_upright)
        self._picture.show_picture(_("Thumbnail"), self._editor.picture)
        self._choose.setEnabled(self._editor.can_choose_thumbnail)

    def _play(self) -> None:
        play_clip(self, self._look, self._editor.video, self._editor.title)

    def _ask_thumbnail(self, model: ThumbnailViewModel) -> None:
        ThumbnailDialog(self, self._look, model)

    def _show_refusal(self, note: Note) -> None:
        self._refusal.show_notes([note])
