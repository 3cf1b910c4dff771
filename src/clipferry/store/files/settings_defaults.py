"""The settings of a data folder, with the defaults that depend on where Clipferry runs."""

from typing import Any

from clipferry.data_dir import DataDir
from clipferry.i18n.language import system_language
from clipferry.store.files.settings_file import SettingsFile


def settings_file(home: DataDir) -> SettingsFile:
    defaults: dict[str, Any] = {"language": system_language()}
    if home.practice:
        real = SettingsFile(DataDir(home.base).settings, defaults).current()
        defaults = {"language": real.language, "theme": real.theme, "pacing.enabled": False}
    return SettingsFile(home.settings, defaults)
