"""The file that carries unsaved work over a crash or a restart. There is none while nothing is unsaved."""

import json
from contextlib import suppress
from pathlib import Path

from clipferry.domain.unsaved_work import VERSION, Unsaved
from clipferry.store.failures import disk_failures
from clipferry.store.files.atomic_write import write_atomically

_NOTHING = Unsaved.model_construct()
"""Most starts find no file, and need no validator."""


class UnsavedFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "unsaved.json"
        self._held = _NOTHING
        self.set_aside: Path | None = None
        """Where a file is kept that was damaged, or that a newer release wrote."""

    def read(self) -> Unsaved:
        """Never fails."""
        try:
            self._held = parse_unsaved(self._path.read_bytes())
        except FileNotFoundError:
            pass
        except (OSError, ValueError, RecursionError):
            self.set_aside = self._path
            with suppress(OSError):
                self.set_aside = self._path.replace(self._path.with_name("unsaved-unreadable.json"))
        return self._held

    def write(self, unsaved: Unsaved) -> None:
        """Touches the disk only for something new."""
        if unsaved == self._held:
            return
        if unsaved == _NOTHING:
            with disk_failures(self._path.parent):
                self._path.unlink(missing_ok=True)
        else:
            content = {"version": VERSION} | unsaved.model_dump(mode="json")
            write_atomically(self._path, json.dumps(content, ensure_ascii=False).encode())
        self._held = unsaved


def parse_unsaved(content: bytes) -> Unsaved:
    stored = json.loads(content)
    if not isinstance(stored, dict) or stored.get("version") != VERSION:
        raise ValueError("not a version that this release knows")
    return Unsaved.model_validate(stored)
