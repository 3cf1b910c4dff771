from zoneinfo import ZoneInfo

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from clipferry.gui.common.theme import LIGHT, Look
from clipferry.gui.common.widgets.player import play_clip
from clipferry.i18n.translator import Translator
from tests.gui.access import unnamed
from tests.support.videos import make_clip

LOOK = Look(Translator("en", ZoneInfo("Asia/Bangkok")), LIGHT)


@pytest.fixture
def window(qtbot):
    qtbot.addWidget(window := QWidget())
    window.show()
    return window


def test_a_clip_plays_pauses_seeks_and_is_let_go(qtbot, window, tmp_path):
    dialog = play_clip(window, LOOK, make_clip(tmp_path / "พัดลม #1.mp4", seconds=600))
    player = dialog.player
    qtbot.waitUntil(lambda: player.isPlaying() and player.duration() > 0, timeout=30_000)
    assert unnamed(dialog) == []
    qtbot.keyClick(dialog, Qt.Key.Key_Space)
    assert not player.isPlaying()
    before = player.position()
    qtbot.keyClick(dialog, Qt.Key.Key_Right)
    qtbot.waitUntil(lambda: player.position() > before)
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert player.source().isEmpty()


def test_a_clip_that_is_gone_is_named(qtbot, window, tmp_path):
    dialog = play_clip(window, LOOK, tmp_path / "gone.mp4")
    qtbot.waitUntil(
        lambda: "gone.mp4 cannot be played." in [label.text() for label in dialog.findChildren(QLabel)],
        timeout=30_000,
    )
    dialog.reject()
