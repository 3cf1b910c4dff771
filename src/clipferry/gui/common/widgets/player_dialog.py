"""The clip player, with sound and seeking. Open it with `player.play_clip`."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtMultimedia import QAudioOutput, QMediaPlayer
from PySide6.QtMultimediaWidgets import QVideoWidget
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from clipferry.gui.common.display_values import Note, Tone
from clipferry.gui.common.theme import GAP, Look
from clipferry.gui.common.widgets.basics import Button, column, row
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text

_STEP_MS = 3000
_WIDTH, _TALLEST = 560, 760


class PlayerDialog(Dialog):
    """Space pauses, the arrows seek, and Esc closes."""

    def __init__(self, parent: QWidget, look: Look, video: Path, title: str) -> None:
        _ = look.words
        super().__init__(parent, title, _WIDTH)
        self._look, self._video = look, video
        self._screen = QVideoWidget()
        self._screen.setAccessibleName(title)
        self._sound = QAudioOutput(self)
        self.player = QMediaPlayer(self)
        self.player.setAudioOutput(self._sound)
        self.player.setVideoOutput(self._screen)
        # As a Short does. At its end the picture would go black.
        self.player.setLoops(QMediaPlayer.Loops.Infinite)
        self._play = Button.icon_only(look, _("Play or pause"), self._toggle, "pause")
        self._mute = Button.icon_only(look, _("Sound on or off"), self._toggle_sound, "volume-high")
        self._position = _SeekBar(_("Position in the clip"))
        self._time = Text(role="small", wraps=False)
        self._notes = Notes(look)
        close = Button.icon_only(look, _("Close"), self.reject, "close")
        for button in (self._play, self._mute, close):
            button.setStyleSheet("min-width: 0")
        controls = row(self._play, self._position, self._time, self._mute, close, grow=self._position)
        self.setLayout(column(self._screen, self._notes, controls, margin=GAP, grow=self._screen))

        self._position.actionTriggered.connect(self._seek)
        self.player.durationChanged.connect(self._show_position)
        self.player.positionChanged.connect(self._show_position)
        self.player.playingChanged.connect(self._show_playing)
        self.player.errorOccurred.connect(self._show_failure)
        # Windows cannot move or delete a file that is open.
        self.finished.connect(self._release)
        self.resize(_WIDTH, min(_TALLEST, parent.window().height() - 2 * GAP))
        self.open()
        self.setFocus()
        self.player.setSource(QUrl.fromLocalFile(video))
        self.player.play()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        match event.key():
            case Qt.Key.Key_Space:
                if not event.isAutoRepeat():
                    self._toggle()
            case Qt.Key.Key_Left:
                self._position.triggerAction(QSlider.SliderAction.SliderSingleStepSub)
            case Qt.Key.Key_Right:
                self._position.triggerAction(QSlider.SliderAction.SliderSingleStepAdd)
            case _:
                super().keyPressEvent(event)

    def _toggle(self) -> None:
        if self.player.isPlaying():
            self.player.pause()
        else:
            self.player.play()

    def _toggle_sound(self) -> None:
        self._sound.setMuted(not self._sound.isMuted())
        self._mute.setIcon(self._look.icon("volume-off" if self._sound.isMuted() else "volume-high"))

    def _seek(self) -> None:
        self.player.setPosition(self._position.sliderPosition())

    def _show_position(self) -> None:
        position, duration = self.player.position(), self.player.duration()
        self._position.setMaximum(duration)
        if not self._position.isSliderDown():
            self._position.setValue(position)
        self._time.setText(f"{_clock(position)} / {_clock(duration)}")

    def _show_playing(self, is_playing: bool) -> None:
        self._play.setIcon(self._look.icon("pause" if is_playing else "play"))

    def _show_failure(self) -> None:
        _ = self._look.words
        cause = _("{file} cannot be played.", file=self._video.name)
        fix = _("Check that the file is still there, and that its drive is connected.")
        self._notes.show_notes([Note(cause, Tone.ERROR, fix)])

    def _release(self) -> None:
        self.player.stop()
        self.player.setSource(QUrl())


class _SeekBar(QSlider):
    """A click goes to that place, where Qt's slider would take one step towards it."""

    def __init__(self, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setSingleStep(_STEP_MS)
        self.setPageStep(_STEP_MS)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = QStyle.sliderValueFromPosition(0, self.maximum(), round(event.position().x()), self.width())
        self.setSliderPosition(at)
        super().mousePressEvent(event)


def _clock(milliseconds: int) -> str:
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    return f"{minutes}:{seconds:02}"
