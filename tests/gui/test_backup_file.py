from clipferry.features.recovery import transfer
from clipferry.features.recovery.commands import ExportBackup
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.screens.welcome.welcome_viewmodel import WelcomeStep
from tests.gui.desk import button, dialog
from tests.gui.test_pasting import said
from tests.gui.test_products import choose, click


def test_the_guide_brings_in_a_file_and_settings_saves_one(stepped, sit_down, show, tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "usual_places", list)
    stepped.queue("fan")
    stepped.finish()
    (stick := tmp_path / "stick").mkdir()
    stepped.do(ExportBackup(file=stick / "shop.zip"))
    moved = (tmp_path / "products").rename(tmp_path / "moved")

    desk = sit_down()
    desk.welcome.open_on_first_run()
    window = show(desk)
    desk.welcome.choose_language("en")
    click(desk, window, "Moving from another computer? Bring in your backup file…")
    choose(window, stick / "shop.zip")
    desk.until(lambda: "Product folders not found: 1" in said(window))
    click(desk, form := dialog(window), "Show where the folders are…")
    choose(form, moved)
    desk.until(lambda: "Product folders found: 1" in said(window))
    click(desk, form, "Bring it in")
    desk.until(lambda: "Brought in. Posted clips: 1 · Products: 1" in said(window))
    assert (desk.welcome.page, desk.tasks[0].file.parent) == (WelcomeStep.PRIVACY, moved / "fan")

    desk.welcome.close()
    desk.shell.show(Screen.SETTINGS)
    desk.settings.show_tab("backups")
    click(desk, window, "Save a backup file…")
    choose(window, stick / "again.zip")
    desk.until(lambda: "The backup is saved as" in said(window))
    (stick / "again.zip").write_bytes((stick / "again.zip").read_bytes()[:-30])
    click(desk, window, "Bring in a backup file…")
    choose(window, stick / "again.zip")
    desk.until(lambda: "is damaged" in said(window))
    assert not button(window, "Bring it in").isEnabled()
