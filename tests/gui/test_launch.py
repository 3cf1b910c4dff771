import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel

from clipferry.data_dir import DataDir
from clipferry.desktop.launch import LaunchRequest
from clipferry.gui.launch import run
from tests.support.videos import make_product


@pytest.fixture
def close_once_it_says(qtbot):
    """Closes the window that shows some text, and returns a list that then holds that label's words."""
    timer, seen = QTimer(interval=10), []

    def watch(text):
        def look():
            for window in filter(lambda each: each.isVisible(), QApplication.topLevelWidgets()):
                seen.extend(label.text() for label in window.findChildren(QLabel) if text in label.text())
                if seen:
                    window.close()

        timer.timeout.connect(look)
        timer.start()
        return seen

    yield watch
    timer.stop()


def test_opens_with_the_folders_given(server, close_once_it_says, tmp_path):
    seen = close_once_it_says("Clip 1 of Fan")
    assert run(DataDir(tmp_path / "data"), LaunchRequest((make_product(tmp_path / "fan", name="Fan"),))) == 0
    assert seen


def test_a_data_folder_that_cannot_be_used_is_explained(server, close_once_it_says, tmp_path):
    (tmp_path / "data").write_text("a file, where the folder should be")
    seen = close_once_it_says("Clipferry cannot start yet")
    assert run(DataDir(tmp_path / "data"), LaunchRequest()) == 1
    assert seen


def test_a_first_run_opens_the_guide(server, close_once_it_says, tmp_path):
    seen = close_once_it_says("Choose your language")
    assert run(DataDir(tmp_path / "data"), LaunchRequest()) == 0
    assert seen


def test_after_repeated_crashes_it_only_says_so(close_once_it_says, tmp_path, monkeypatch):
    monkeypatch.setenv("CLIPFERRY_AFTER", "crashes")
    seen = close_once_it_says("several times in a row")
    assert run(home := DataDir(tmp_path / "data"), LaunchRequest()) == 1
    assert seen
    assert not home.database.exists()
