from PySide6.QtWidgets import QLineEdit, QWidget

from clipferry.gui.common.screen_table import Screen
from clipferry.gui.screens.watching.watched_viewmodel import WatchedViewModel
from clipferry.practice.identity import CHANNELS
from tests.gui.desk import button, dialog
from tests.support.videos import make_product


def test_a_channels_own_defaults_reach_its_clips_and_spare_a_question(connected, show, tmp_path):
    desk = connected
    window = desk.window = show(desk)

    def choose(name, position):
        key = f"channels.{CHANNELS[0].id}.{name}"
        choice = next(each for each in window.findChildren(QWidget, key) if not each.isHidden())
        choice.activated.emit(position)
        desk.until(lambda: desk.settings.values[key])

    desk.shell.show(Screen.SETTINGS)
    button(window, "Each channel").click()
    desk.until(lambda: len(desk.settings.fields[2].options) > 3)
    choose("video_template", 1)
    choose("privacy", 2)
    button(window, "New clips").click()
    desk.until(lambda: button(window, "Edit the rules (0)…"))
    button(window, "Edit the rules (0)…").click()
    for line, text in zip(dialog(window).findChildren(QLineEdit), ("fan", "cool, summer"), strict=True):
        line.setText(text)
    button(dialog(window), "Save").click()
    desk.until(lambda: button(window, "Edit the rules (1)…"))

    watching = WatchedViewModel(desk.session)
    watching.propose(tmp_path)
    assert watching.terms["privacy"] == "unlisted"
    watching.choose("channel", CHANNELS[1].id)
    assert watching.terms["privacy"] is None

    desk.shell.show(Screen.UPLOAD)
    desk.add(make_product(tmp_path / "fan", "Desk fan"), clips=1)
    desk.session.autosave.save()
    desk.until((unsaved := desk.session.app.home.folder / "unsaved.json").exists)
    button(window, "Start upload").click()
    assert dialog(window).windowTitle() == "One question before you start"
    button(dialog(window), "No, they are not made for kids").click()
    button(dialog(window), "Save and start").click()
    desk.until(lambda: desk.tasks and not unsaved.exists())
    metadata = desk.tasks[0].metadata
    assert (metadata.privacy, "summer" in metadata.tags) == ("unlisted", True)
    assert desk.session.settings.defaults.privacy is None
