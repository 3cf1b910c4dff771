"""The settings of a data folder, with the defaults that depend on where Clipferry runs."""

import locale
import os
import subprocess
import sys
from functools import cache
from typing import Any

from clipferry.app.home import Home
from clipferry.app.words import Words
from clipferry.domain.settings import Settings
from clipferry.store.settings_file import SettingsFile

_WINDOWS_THAI = 0x1E


def settings_file(home: Home) -> SettingsFile:
    defaults: dict[str, Any] = {"language": system_language()}
    if home.practice:
        real = SettingsFile(Home(home.base).settings, defaults).current()
        defaults = {"language": real.language, "theme": real.theme, "pacing.enabled": False}
    return SettingsFile(home.settings, defaults)


def words_for(settings: Settings) -> Words:
    return Words(settings.language, settings.zone)


def system_language() -> str:
    stated = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, stated), None) or _desktop_language()
    return "th" if name.lower().startswith("th") else "en"


@cache
def _desktop_language() -> str:
    """An app started with a double click gets no language in its environment."""
    if sys.platform == "win32":
        import ctypes

        return "th" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0xFF == _WINDOWS_THAI else "en"
    if sys.platform == "darwin":
        command = ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip('(" \n')
    return locale.getlocale()[0] or ""
