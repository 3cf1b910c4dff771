from PySide6.QtWidgets import QFileDialog, QLineEdit

from clipferry.gui.common.screen_table import Screen
from clipferry.gui.shell.tray_viewmodel import TrayViewModel
from tests.gui.desk import dialog
from tests.gui.screens.welcome.test_view import click, says
from tests.support.videos import make_product


def test_an_ending_sign_in_is_told_renewed_in_one_click_and_its_limit_lifted(desk, show, server, tmp_path):
    window, alerts = show(desk), []
    desk.session.shared(TrayViewModel).alerted.connect(alerts.append)
    server.rules.sign_in_seconds = 3600
    desk.sign_in()
    desk.until(lambda: desk.shell.banners)
    assert ["ends at" in alert.text for alert in alerts] == [True]

    server.rules.sign_in_seconds = None
    click(desk, window, "Renew now")
    assert desk.screen is Screen.CHANNELS
    desk.allow()
    desk.until(lambda: says(window, "unless your Google app is published") and not desk.shell.banners)

    click(desk, window, "Lift the 7-day limit")
    lifting = dialog(window)
    lifting.findChildren(QLineEdit)[1].setText("me@example.com")
    click(desk, lifting, "Save the two pages…")
    picker = window.findChild(QFileDialog)
    picker.filesSelected.emit([str(tmp_path)])
    picker.reject()
    desk.until(lambda: says(lifting, "index.html and privacy.html are in"))
    assert "My clip uploader" in (tmp_path / "google-app-pages" / "privacy.html").read_text("utf-8")
    click(desk, lifting, "It is published: sign in again")
    desk.allow()
    desk.until(lambda: not desk.channels.cards[0].sign_in_end)


def test_the_queue_says_when_it_would_outlast_the_sign_in(desk, server, tmp_path):
    server.rules.sign_in_seconds = 30 * 3600
    desk.sign_in()
    desk.set(quota__uploads_per_day=1)
    desk.queue.set_on_screen(True)
    desk.start(make_product(tmp_path / "fan", clips=[f"{number}.mp4" for number in range(4)]), clips=4)
    desk.until(lambda: any("before its last clip goes" in note.text for note in desk.queue.banners))
    assert "Renew now" in [action.label for note in desk.queue.banners for action in note.actions]
