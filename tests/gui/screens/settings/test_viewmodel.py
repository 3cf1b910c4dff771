from clipferry.domain.settings import Settings
from clipferry.features.settings.service import SettingsService
from tests.gui.desk import mends, press


def all_fields(settings):
    for section in settings.sections:
        settings.show_tab(section.value)
        yield from settings.fields


def test_every_setting_has_one_explained_control(connected):
    fields = list(all_fields(connected.settings))
    assert sorted(field.key for field in fields) == sorted(
        connected.session.app.service(SettingsService).all().flat()
    )
    assert all(field.label and field.explanation for field in fields)


def test_whatever_a_control_offers_is_accepted(newcomer):
    for field in (each for each in all_fields(newcomer.settings) if each.key in Settings().flat()):
        for value in (*(option.value for option in field.options[:20]), *(field.bounds or ())):
            assert Settings().changed(field.key, value).get(field.key) == value


def test_a_preset_sets_the_details(newcomer):
    newcomer.settings.set("pacing.preset", "quick")
    newcomer.until(lambda: newcomer.settings.values["pacing.hourly_cap"] == 60)


def test_a_bad_value_is_refused_under_its_label(newcomer):
    newcomer.settings.show_tab("pacing")
    newcomer.settings.set("pacing.hours", "at night")
    newcomer.until(lambda: newcomer.message)
    assert newcomer.message.text == "“at night” is not a value for Upload only during."


def test_a_backup_is_made_and_restored_once_confirmed(desk):
    desk.settings.back_up()
    desk.until(lambda: desk.message and desk.message.text == "The backup is made." and desk.settings.backups)
    desk.settings.backups[0][1].run()
    desk.confirm()
    desk.until(lambda: desk.message.text == "The backup is restored." and desk.queue.banners)
    press(mends(desk.queue.banners), "Got it")
    desk.until(lambda: not desk.queue.banners)
