from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QLabel

from clipferry.gui.common.screen_table import Screen
from clipferry.gui.screens.welcome.welcome_viewmodel import WelcomeStep
from tests.gui.desk import button, dialog
from tests.gui.drag import drag_enter_event


def click(desk, parent, name):
    desk.until(lambda: (found := button(parent, name)) and found.isEnabled())
    button(parent, name).click()


def says(parent, text):
    return any(label.isVisible() and text in label.text() for label in parent.findChildren(QLabel))


def drop(window, file):
    page, dragged = window.centralWidget().currentWidget(), QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(file)])
    how = Qt.DropAction.CopyAction, dragged, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(page, drag_enter_event(page.rect().center(), *how))
    QApplication.sendEvent(page, QDropEvent(QPointF(page.rect().center()), *how))


def test_the_guide_leads_a_newcomer_to_a_checked_channel(newcomer, show, server, tmp_path):
    desk = newcomer
    desk.welcome.open_on_first_run()
    window = show(desk)
    click(desk, window, "English")
    click(desk, window, "Connect my channel")
    desk.until(lambda: says(window, "uses YouTube API Services"))
    click(desk, window, "I agree")
    for _step in range(7):
        click(desk, window, "Open this page")
        if button(window, "Copy"):
            click(desk, window, "Copy")
            assert button(window, "Copied")
        click(desk, window, "Done, next")
    assert [link.removeprefix("https://console.cloud.google.com/") for link in desk.links] == [
        "https://myaccount.google.com/signinoptions/twosv",
        "projectcreate",
        "apis/library/youtube.googleapis.com",
        *(f"auth/{page}" for page in ("overview", "scopes", "audience", "clients")),
    ]
    assert QApplication.clipboard().text().endswith("/auth/youtube.force-ssl")

    (web := tmp_path / "web.json").write_text('{"web": {}}')
    drop(window, web)
    desk.until(lambda: says(window, "web.json is not for a desktop app."))
    assert not button(window, "Go on").isEnabled()
    drop(window, desk.client_file(tmp_path))

    server.rules.api_enabled = False
    click(desk, window, "Sign in with Google")
    click(desk, window, "Add a test user")
    assert says(window, "Access blocked")
    click(desk, window, "Open the sign-in page")
    assert desk.links[-2:] == ["https://console.cloud.google.com/auth/audience", desk.channels.sign_in_url]
    desk.allow()
    click(desk, window, "Open Google Cloud")
    assert desk.links[-1].endswith("/apis/library/youtube.googleapis.com")

    server.rules.api_enabled, server.rules.long_uploads_status = True, "eligible"
    click(desk, window, "Sign in with Google")
    desk.allow()
    desk.until(lambda: says(window, "1 thing needs mending."))
    click(desk, window, "Open YouTube")
    assert desk.links[-1] == "https://www.youtube.com/verify"
    server.rules.long_uploads_status = "allowed"
    click(desk, window, "Check again")
    desk.until(lambda: says(window, "Nothing needs mending."))
    click(desk, window, "Open YouTube")
    assert desk.links[-1] == "https://www.youtube.com/features"
    click(desk, window, "It is enabled")
    desk.until(lambda: not says(window, "Advanced features"))
    click(desk, window, "Go on")
    desk.until(lambda: says(window, "It uses 1 upload and about 210 units"))
    assert server.sessions_opened == 0
    click(desk, window, "Send the trial clip")
    desk.until(lambda: says(window, "It all works."))
    assert (server.sessions_opened, server.videos, desk.tasks) == (1, [], [])
    desk.channels.trial.save_report(tmp_path / "report.json")
    desk.until(lambda: says(window, "The report is saved"))
    assert "trial_resume" in (tmp_path / "report.json").read_text()
    click(desk, window, "Go to Upload")
    assert (desk.welcome.is_open, desk.screen, desk.message) == (False, Screen.UPLOAD, None)

    desk.shell.show(Screen.CHANNELS)
    server.revoke_tokens(desk.session.channels[0].id)
    click(desk, window, "Trial upload")
    click(desk, dialog(window), "Send the trial clip")
    desk.until(lambda: says(dialog(window), "signed out"))
    click(desk, dialog(window), "Close")
    click(desk, window, "Check-up")
    desk.until(lambda: says(window, "1 thing needs mending."))
    desk.channels.checkup.notes[0].actions[0].run()
    desk.allow()
    desk.until(lambda: says(window, "Nothing needs mending."))


def test_a_skipped_guide_stays_away_and_the_policy_still_comes_first(newcomer, show, tmp_path):
    desk = newcomer
    desk.welcome.open_on_first_run()
    window = show(desk)
    click(desk, window, "ภาษาไทย")
    desk.until(lambda: says(window, "อยากเริ่มแบบไหนดี"))
    click(desk, window, "ข้ามไปก่อน")
    desk.until(lambda: not desk.session.app.queries.is_first_run())
    desk.welcome.open_on_first_run()
    assert not desk.welcome.is_open

    desk.drop([desk.client_file(tmp_path)])
    click(desk, window, desk.words("Connect my channel"))
    assert says(dialog(window), "กำลังโหลด…")
    desk.until(lambda: says(dialog(window), "ใช้บริการ YouTube API"))
    assert not desk.channels.is_signing_in
    click(desk, dialog(window), "ยอมรับและเชื่อมต่อ")
    desk.until(lambda: desk.channels.sign_in_url)

    click(desk, window, "ตั้งค่าทีละขั้น")
    assert desk.welcome.page is WelcomeStep.PRIVACY
    desk.welcome.go_back()
    desk.until(lambda: not desk.channels.is_signing_in)


def test_choosing_practice_ends_the_guide_for_good(newcomer):
    newcomer.welcome.open_on_first_run()
    newcomer.welcome.practise()
    newcomer.until(lambda: newcomer.session.channels)
    assert newcomer.is_practice
    newcomer.switch_mode()
    newcomer.welcome.open_on_first_run()
    assert (newcomer.is_practice, newcomer.welcome.is_open) == (False, False)
