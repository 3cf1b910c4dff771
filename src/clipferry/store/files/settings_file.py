"""The settings belong to the machine, so they are a file that outlives a restore of the database."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from clipferry.domain.problems import Problem, Refusal, data
from clipferry.domain.settings import PRESET_KEY, Settings, meant_key
from clipferry.file_lock_retry import retry_on_file_lock
from clipferry.store.failures import disk_failures
from clipferry.store.files.atomic_write import write_atomically

_PUBLISHING_KEYS = ("defaults.", "channels.", "shopee.", "timezone")
"""These decide what is published, and when. A misspelt one stops all work, as in a product's config."""


class SettingsFile:
    """Holds only the keys that the user has set, and keeps those that it does not know.

    While it is damaged, `current` gives the last good values with their `damage` set, which stops all work.
    """

    def __init__(self, path: Path, defaults: Mapping[str, Any]) -> None:
        self._path = path
        self._last_good = path.with_name("settings-last-good.json")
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
        # Damage may pass with no change of the file: another program may only have held it.
        if cached is None or cached[0] != version or cached[1].damage:
            cached = self._cached = version, self._load()
        return cached[1]

    def change(self, values: Mapping[str, Any]) -> None:
        """All of them, or none. It can correct an invalid value, but not a file that cannot be parsed."""
        with self._locked():
            try:
                stored = _read(self._path)
            except Refusal as refusal:
                raise Refusal(self._damage(refusal.problem)) from None
            before = after = self._validate(stored)[0]
            for key, value in values.items():
                after = after.changed(key, value)
            old = before.flat()
            changed = {
                key: value for key, value in after.flat().items() if key in values or value != old.get(key)
            }
            changed.pop(PRESET_KEY, None)
            self._write(stored | changed)

    def restore(self) -> None:
        """Goes back to the last good copy."""
        with self._locked():
            if (stored := self._good_copy()) is None:
                raise Refusal(data.NO_GOOD_SETTINGS())
            self._replace(stored)

    def reset(self) -> None:
        """Goes back to the defaults."""
        with self._locked():
            self._replace({})

    def keep_good_copy(self) -> Problem | None:
        """For a file that was edited by hand, or by an earlier release. Returns what is worth a notice."""
        if self.current().damage or not (stored := _parse(self._path)):
            return None
        if misspelt := next(filter(meant_key, self.unknown_keys()), None):
            return data.SETTING_IGNORED(file=str(self._path), key=misspelt)
        if (kept := _parse(self._last_good)) != stored and not self._validate(stored)[1]:
            write_atomically(self._last_good, _encode(stored))
        return data.FILE_REBUILT(file=str(self._last_good)) if kept is None else None

    def chosen(self) -> dict[str, Any]:
        """The keys that the user has set, as they are stored."""
        return _read(self._path)

    def unknown_keys(self) -> list[str]:
        unknown = []
        for key in _parse(self._path) or ():
            try:
                Settings().get(key)
            except Refusal:
                unknown.append(key)
        return unknown

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with disk_failures(self._path.parent), FileLock(self._path.with_suffix(".lock")):
            yield

    def _replace(self, stored: dict[str, Any]) -> None:
        with suppress(FileNotFoundError, PermissionError):
            write_atomically(self._path.with_name("settings-unreadable.json"), self._path.read_bytes())
        self._write(stored)

    def _write(self, stored: dict[str, Any]) -> None:
        write_atomically(self._path, _encode(stored))
        self._cached = None
        if not self._validate(stored)[1]:
            write_atomically(self._last_good, _encode(stored))

    def _load(self) -> Settings:
        try:
            settings, fault = self._validate(_read(self._path))
        except Refusal as refusal:
            settings, fault = self._validate(self._good_copy() or {})[0], refusal.problem
        return settings.model_copy(update={"damage": self._damage(fault)}) if fault else settings

    def _damage(self, fault: Problem) -> Problem:
        """The fault, with a mend that is possible."""
        has_copy = self._good_copy() is not None
        return fault if has_copy else fault.model_copy(update={"code": f"{fault.code}_no_copy"})

    def _good_copy(self) -> dict[str, Any] | None:
        stored = _parse(self._last_good) if self._last_good.exists() else None
        return None if stored is None or self._validate(stored)[1] else stored

    def _validate(self, stored: Mapping[str, Any]) -> tuple[Settings, Problem | None]:
        """The valid values, and the first fault."""
        settings, fault, file = Settings(), None, str(self._path)
        for key, value in (*self._defaults.items(), *stored.items()):
            try:
                settings = settings.changed(key, value)
            except Refusal as refusal:
                if refusal.problem.code != data.UNKNOWN_SETTING.code:
                    fault = fault or data.SETTING_INVALID(file=file, key=key)
                elif (meant := meant_key(key)) and meant.startswith(_PUBLISHING_KEYS):
                    fault = fault or data.SETTING_MISSPELT(file=file, key=key, suggestion=meant)
        return settings, fault


def _read(path: Path) -> dict[str, Any]:
    """What the file holds, or a `Refusal` that says why not. One that is missing is empty."""
    line = 1
    try:
        if isinstance(stored := json.loads(retry_on_file_lock(path.read_bytes)), dict):
            return stored
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise Refusal(data.SETTINGS_UNREADABLE(file=str(path))) from error
    except json.JSONDecodeError as error:
        line = error.lineno
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
    except (ValueError, RecursionError):
        pass
    raise Refusal(data.SETTINGS_DAMAGED(file=str(path), line=line))


def _parse(path: Path) -> dict[str, Any] | None:
    """None for a file that cannot be understood."""
    with suppress(Refusal):
        return _read(path)
    return None


def _encode(stored: Mapping[str, Any]) -> bytes:
    return json.dumps(stored, ensure_ascii=False, indent=2, sort_keys=True).encode()
