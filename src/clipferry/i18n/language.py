"""The user's language, found with the standard library alone, so that `--help` answers at once."""

import json
import locale
import os
import sys
from contextlib import suppress
from functools import cache
from subprocess import run

from clipferry.data_dir import DataDir

_WINDOWS_THAI = 0x1E


def chosen_language(home: DataDir) -> str:
    """What `Settings.language` will turn out to be."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        if (stored := json.loads(home.settings.read_bytes())["language"]) in ("th", "en"):
            return str(stored)
    return system_language()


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
        return run(command, capture_output=True, text=True, check=False).stdout.strip('(" \n')
    return locale.getlocale()[0] or ""
