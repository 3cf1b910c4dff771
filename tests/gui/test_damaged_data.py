from tests.gui.desk import mends, press


def test_damaged_settings_are_named_above_every_screen_with_a_way_back(desk):
    desk.settings.set("workers", 7)
    desk.until(lambda: desk.session.settings.workers == 7)
    desk.session.app.home.settings.write_text('{"workers": 7,}')
    desk.until(lambda: desk.shell.banners)
    assert "settings.json" in desk.shell.banners[0].text
    assert "clipferry settings" not in desk.shell.banners[0].detail

    press(mends(desk.shell.banners), "Use the last good settings")
    desk.until(lambda: not desk.shell.banners)
    assert desk.session.settings.workers == 7
