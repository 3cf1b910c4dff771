"""The application context that every service takes: data folder, database, settings and clock."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_data_path

from clipduel.rules.clock import Clock
from clipduel.rules.settings import Settings, SettingsError, load_settings
from clipduel.store.database import Database

_DEMO_DEFAULTS = {"publish_hold_seconds": 30}


@dataclass
class Site:
    home: Path
    database: Database
    settings: Settings
    clock: Clock
    is_demo: bool = False
    resources: ExitStack = field(default_factory=ExitStack)
    """What is closed with the site."""

    def close(self) -> None:
        self.resources.close()
        self.database.close()


def open_site(environment: Mapping[str, str], clock: Clock | None = None, *, is_demo: bool = False) -> Site:
    usual = user_data_path("clipduel-demo" if is_demo else "clipduel", appauthor=False)
    home = Path(environment.get("CLIPDUEL_HOME") or usual).absolute()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        settings = load_settings(home / "settings.toml", environment, **_DEMO_DEFAULTS if is_demo else {})
        database = Database(home, environment.get("CLIPDUEL_DATABASE_URL"))
        database.migrate()
    except OSError as error:
        raise SettingsError(f"CLIPDUEL_HOME must be a folder that you can write to: {error}") from error
    return Site(home, database, settings, clock or Clock(), is_demo)
