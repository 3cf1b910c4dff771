"""The settings belong to the machine, so they are a file that outlives a restore of the database."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from clipferry.domain.problems import Refusal
from clipferry.domain.settings import PRESET_KEY, Settings
from clipferry.store.failures import disk_failures
from clipferry.store.files import write_atomically
from clipferry.store.patience import patiently


class SettingsFile:
    """Holds only the keys that the user has set, and keeps those that it does not know."""

    def __init__(self, path: Path, defaults: Mapping[str, Any]) -> None:
        self._path = path
        self._defaults = defaults
        self._cached: tuple[tuple[int, ...], Settings] | None = None

    def current(self) -> Settings:
        """Cheap enough to call at every use, so a change by another process holds at once."""
        try:
            found = self._path.stat()
            version: tuple[int, ...] = (found.st_mtime_ns, found.st_size, found.st_ino)
        except OSError:
            version = ()
        cached = self._cached
        if cached is None or cached[0] != version:
            cached = self._cached = version, self._settings(self._stored() or {})
        return cached[1]

    def change(self, values: Mapping[str, Any]) -> None:
        """All of them, or none."""
        with disk_failures(self._path.parent), FileLock(self._path.with_suffix(".lock")):
            stored = self._stored()
            before = after = self._settings(stored or {})
            for key, value in values.items():
                after = after.changed(key, value)
            if stored is None:
                self._path.replace(self._path.with_name("settings-unreadable.json"))
            old = before.flat()
            changed = {
                key: value for key, value in after.flat().items() if key in values or value != old.get(key)
            }
            changed.pop(PRESET_KEY, None)
            content = json.dumps((stored or {}) | changed, ensure_ascii=False, indent=2, sort_keys=True)
            write_atomically(self._path, content.encode())
            self._cached = None

    def _stored(self) -> dict[str, Any] | None:
        """None for a file that cannot be understood."""
        try:
            stored = json.loads(patiently(self._path.read_bytes))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError):
            return None
        return stored if isinstance(stored, dict) else None

    def _settings(self, stored: Mapping[str, Any]) -> Settings:
        settings = Settings()
        for key, value in (*self._defaults.items(), *stored.items()):
            with suppress(Refusal):
                settings = settings.changed(key, value)
        return settings
