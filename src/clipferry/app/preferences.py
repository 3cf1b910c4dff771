"""The settings of a data folder, with the defaults that depend on where Clipferry runs."""

from typing import Any

from clipferry.app.home import Home
from clipferry.app.language import system_language
from clipferry.app.words import Words
from clipferry.domain.brand import OWN_BRAND, Branding
from clipferry.domain.settings import Settings
from clipferry.store.settings_file import SettingsFile


def settings_file(home: Home) -> SettingsFile:
    defaults: dict[str, Any] = {"language": system_language()}
    if home.practice:
        real = SettingsFile(Home(home.base).settings, defaults).current()
        defaults = {"language": real.language, "theme": real.theme, "pacing.enabled": False}
    return SettingsFile(home.settings, defaults)


def words_for(settings: Settings, brand: Branding = OWN_BRAND) -> Words:
    return Words(settings.language, settings.zone, brand)
