from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QPixmap, QShortcut
from PySide6.QtWidgets import QFrame, QLabel, QPlainTextEdit, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    card,
    column,
    empty_state,
    panel,
    row,
    rule,
    scrolling,
)
from clipferry.gui.common.widgets.clip_list import ClipList
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.facts import FactList
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.notes import Actions, Notes
from clipferry.gui.common.widgets.player import play_clip
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.team.approvals_viewmodel import ApprovalsViewModel
from clipferry.gui.screens.team.tab_view import TeamTabView

_PANE_WIDTH, _POSTER = 420, QSize(192, 108)


class ApprovalsPage(TeamTabView[ApprovalsViewModel]):
    def __init__(self, look: Look, model: ApprovalsViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._shown: bytes | None = None
        self._filter = Choice(_("Which clips to show"), 16, on_choice=model.show_only)
        self._picking = Actions(look)
        self._clips = ClipList(look, model.rows, _("Waiting for approval"))
        self._clips.chosen.connect(model.choose)
        self._clips.pressed.connect(self._pick)
        space = QShortcut(QKeySequence(Qt.Key.Key_Space), self._clips, self._pick_or_play)
        space.setContext(Qt.ShortcutContext.WidgetShortcut)
        both = row(listing := card(self._clips, margin=6), self._pane(), gap=12, grow=listing)
        self._work = panel(both)
        text = _("Clips that an editor queues wait here until a manager approves them.")
        self._none = card(empty_state(look, "check-circle-outline", _("No clips here"), text))
        body = column(row(self._filter, STRETCH, self._picking), self._work, self._none, grow=self._work)
        body.setStretchFactor(self._none, 1)
        self.fill(body)
        model.player_wanted.connect(self._open_player)
        model.note_wanted.connect(self._ask_for_note)

    def refresh(self) -> None:
        model = self._model
        self._filter.offer(model.filters, model.filter)
        self._picking.show_actions(model.picking_actions)
        self._work.setVisible(bool(model.rows.rowCount()))
        self._none.setVisible(not model.rows.rowCount())
        self._title.setText(model.heading)
        self._notes.show_notes(model.notes)
        self._facts.show_facts(model.facts)
        self._assignee.offer(*model.assignees)
        for control in (self._assignee, *self._verdicts):
            control.setEnabled(model.has_chosen)
        self._play.setVisible(not model.is_picking)
        self._show_picture(model.picture)

    def _pane(self) -> QFrame:
        look, _ = self._look, self._look.words
        self._poster = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._poster.setAccessibleName(_("Thumbnail"))
        self._poster.hide()
        self._play = Button(look, _("Play the clip"), self._model.play, "play-circle-outline")
        self._title, self._notes, self._facts = Text(role="strong"), Notes(look, narrow=True), FactList()
        self._assignee = Choice(_("Assign to"), on_choice=self._model.assign)
        self._verdicts = (
            _Verdict(look, _("Send back…"), self._model.send_back, "undo"),
            _Verdict(look, _("Approve"), self._model.approve, "check", "main"),
        )
        top = row(self._poster, self._play, STRETCH, gap=12)
        about = scrolling(column(top, self._title, self._notes, self._facts, STRETCH, margin=12))
        about.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        about.setAccessibleName(_("What will be published"))
        who = row(Text(_("Assign to"), "name", wraps=False), self._assignee, grow=self._assignee)
        pane = card(about, rule(), column(who, row(*self._verdicts), margin=10), gap=0, margin=2)
        pane.setFixedWidth(_PANE_WIDTH)
        return pane

    def _show_picture(self, jpeg: bytes | None) -> None:
        if jpeg is self._shown:
            return
        self._shown, picture, ratio = jpeg, QPixmap(), self.devicePixelRatioF()
        if jpeg and picture.loadFromData(jpeg):
            smooth = Qt.TransformationMode.SmoothTransformation
            picture = picture.scaled(_POSTER * ratio, Qt.AspectRatioMode.KeepAspectRatio, smooth)
            picture.setDevicePixelRatio(ratio)
        self._poster.setPixmap(picture)
        self._poster.setVisible(not picture.isNull())

    def _open_player(self, video: Path) -> None:
        play_clip(self, self._look, video)

    def _pick_or_play(self) -> None:
        if self._model.is_picking:
            self._pick(self._clips.currentIndex())
        else:
            self._model.play()

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self._model.pick(index.row())

    def _ask_for_note(self, send: Callable[[str], object]) -> None:
        NoteDialog(self, self._look, self._model.note_limit, send)


class _Verdict(Button):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its second click would fall on the next clip, which nobody has read."""


class NoteDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, limit: int, send: Callable[[str], object]) -> None:
        _ = look.words
        super().__init__(parent, _("Send back with a note"))
        self._limit = limit
        self._note = QPlainTextEdit(tabChangesFocus=True)
        self._note.setAccessibleName(_("What should change?"))
        self._note.textChanged.connect(self._check)
        self._count = Text(role="small")
        self._send = Button(look, _("Send back"), self.accept, role="main")
        self.accepted.connect(lambda: send(self._note.toPlainText().strip()))
        self._check()
        parts = [Text(_("What should change?")), self._note, self._count]
        self.present(parts, [Button(look, _("Go back"), self.reject), self._send], 320)
        self._note.setFocus()

    def _check(self) -> None:
        length = len(self._note.toPlainText().strip())
        self._count.setText(f"{length:,} / {self._limit:,}")
        self._send.setEnabled(0 < length <= self._limit)
