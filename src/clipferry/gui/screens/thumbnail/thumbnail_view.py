from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from clipferry.gui.common.theme import PAD, TIGHT, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, row
from clipferry.gui.common.widgets.dialogs import Dialog, pick
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.player import play_clip
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.common.widgets.tiles import Tile
from clipferry.gui.screens.thumbnail.thumbnail_viewmodel import (
    PICTURE_PATTERNS,
    STRIP_FRAMES,
    Pick,
    ThumbnailViewModel,
)


class ThumbnailDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: ThumbnailViewModel) -> None:
        _ = look.words
        super().__init__(parent, _("Choose the thumbnail"), 960)
        self._look, self._model = look, model
        upright = model.is_upright
        preview_px, style_px, frame_px = (448, 232, 112) if upright else (496, 188, 102)
        self._preview = Tile(look, preview_px, upright=upright)
        self._preview.setEnabled(False)
        self._styles = [Tile(look, style_px, captioned=True, upright=upright) for _style in model.styles]
        self._frames = [
            Tile(look, frame_px, captioned=True, upright=upright) for _frame in range(STRIP_FRAMES)
        ]
        for number, tile in enumerate(self._styles):
            tile.clicked.connect(partial(self._choose_style, number))
        for number, tile in enumerate(self._frames):
            tile.clicked.connect(partial(self._choose_frame, number))
        choose_best = partial(model.choose_frame, None)
        self._best = Button(look, _("Best frame, automatically"), choose_best, "auto-fix", "toggle")
        self._own = Button(look, _("My own picture…"), self._browse, "image-outline", "toggle")
        for button in (self._best, self._own):
            button.setCheckable(True)
        self._notes = Notes(look)
        self._as_usual = QCheckBox(_("Use this style for all automatic thumbnails from now on"))
        self._as_usual.setAccessibleName(self._as_usual.text())
        self._save = Button(look, _("Use this thumbnail"), self.accept, role="main")
        self.accepted.connect(self._give)
        self.finished.connect(model.close)
        model.changed.connect(self._refresh)
        self._refresh()
        sources = row(Text(_("Pick a frame, or"), "strong", wraps=False), self._best, self._own, STRETCH)
        strip = row(*self._frames, STRETCH, gap=TIGHT)
        play = Button(look, _("Play the clip"), partial(play_clip, self, look, model.video), "play")
        back = Button(look, _("Go back"), self.reject)
        if upright:
            choices = column(row(*self._styles, STRETCH), STRETCH, sources, strip)
            parts = [row(self._preview, choices, gap=PAD)]
        else:
            styles = column(row(*self._styles[:2]), row(*self._styles[2:]), gap=TIGHT)
            parts = [row(self._preview, styles, STRETCH, gap=PAD), sources, strip]
        self.present([*parts, self._notes, self._as_usual], [play, back, self._save])
        play.setFocus()
        model.load()

    def _refresh(self) -> None:
        model, _ = self._model, self._look.words
        self._preview.show_picture(_("Thumbnail"), model.picture)
        _fill(self._styles, model.styles)
        _fill(self._frames, model.frames)
        self._best.setChecked(model.is_automatic)
        self._own.setChecked(bool(model.own_picture))
        self._notes.show_notes(model.notes)
        self._save.setEnabled(model.can_save)

    def _choose_style(self, number: int, _checked: bool = False) -> None:
        self._model.choose_style(self._model.styles[number].value)

    def _choose_frame(self, number: int, _checked: bool = False) -> None:
        self._model.choose_frame(self._model.frames[number].value)

    def _browse(self) -> None:
        _ = self._look.words
        self._refresh()
        pictures = _("Pictures ({patterns})", patterns=PICTURE_PATTERNS)
        pick(
            self, self.windowTitle(), self._model.choose_picture, QFileDialog.FileMode.ExistingFile, pictures
        )

    def _give(self) -> None:
        self._model.save(as_usual_style=self._as_usual.isChecked())


def _fill(tiles: Sequence[Tile], picks: Sequence[Pick]) -> None:
    for number, tile in enumerate(tiles):
        tile.setEnabled(number < len(picks))
    for tile, each in zip(tiles, picks, strict=False):
        tile.show_picture(each.label, each.picture, is_chosen=each.is_chosen)
