import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class DataDir:
    """The data folder. Practice has one of its own inside it, so that the two never mix."""

    base: Path
    practice: bool = False

    @classmethod
    def find(cls, *, practice: bool = False) -> "DataDir":
        base = os.environ.get("CLIPFERRY_HOME") or _usual_folder()
        return cls(Path(base).expanduser().absolute(), practice)

    @property
    def is_usual(self) -> bool:
        """Whether a launch with no environment of its own finds it."""
        return self.base == _usual_folder()

    @property
    def folder(self) -> Path:
        return self.base / "practice" if self.practice else self.base

    @property
    def database(self) -> Path:
        return self.folder / "clipferry.db"

    @property
    def team_marker(self) -> Path:
        return self.folder / "team.json"

    @property
    def is_in_team(self) -> bool:
        return not self.practice and self.team_marker.exists()

    @property
    def has_data(self) -> bool:
        return self.is_in_team or self.database.exists()

    @property
    def settings(self) -> Path:
        return self.folder / "settings.json"

    @property
    def vault(self) -> Path:
        return self.folder / "vault"

    @property
    def logs(self) -> Path:
        return self.folder / "logs"

    @property
    def workers_lock(self) -> Path:
        return self.folder / "workers.lock"

    @property
    def window_lock(self) -> Path:
        """Shared with practice, since one window goes back and forth between them."""
        return self.base / "window.lock"

    @property
    def window_address(self) -> Path:
        return self.base / "window.address"

    @property
    def window_state(self) -> Path:
        return self.base / "window.ini"

    @property
    def versions(self) -> Path:
        """Where updates are unpacked. Shared with practice too."""
        return self.base / "versions"

    @property
    def practice_channel(self) -> Path:
        return self.folder / "channel"

    @property
    def sample_products(self) -> Path:
        return self.folder / "samples"


def _usual_folder() -> Path:
    return Path(platformdirs.user_data_dir("Clipferry", appauthor=False))
