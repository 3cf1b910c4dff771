import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Home:
    """The data folder. Practice has one of its own inside it, so that the two never mix."""

    base: Path
    practice: bool = False

    @classmethod
    def find(cls, *, practice: bool = False) -> "Home":
        base = os.environ.get("CLIPFERRY_HOME") or platformdirs.user_data_dir("Clipferry", appauthor=False)
        return cls(Path(base).expanduser().absolute(), practice)

    @property
    def folder(self) -> Path:
        return self.base / "practice" if self.practice else self.base

    @property
    def database(self) -> Path:
        return self.folder / "clipferry.db"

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
    def practice_channel(self) -> Path:
        return self.folder / "channel"

    @property
    def sample_products(self) -> Path:
        return self.folder / "samples"
