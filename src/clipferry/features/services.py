"""What every feature's service is built from, and the one instance of each."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar, cast

from clipferry.data_dir import DataDir
from clipferry.engine.context import Context
from clipferry.engine.orchestrator import Orchestrator
from clipferry.engine.router import Router
from clipferry.store.files.settings_file import SettingsFile
from clipferry.store.queries import Queries
from clipferry.youtube.addresses import Addresses

if TYPE_CHECKING:
    from clipferry.youtube.platform import YouTube


class Service:
    """A feature's entry point. Its constructor routes its commands, and its methods answer questions."""

    def __init__(self, services: "Services") -> None:
        self._services = services
        self._context = services.context
        self._database = services.context.database

    def close(self) -> None:
        """Ends the service's own threads, before the workers stop."""


S = TypeVar("S", bound=Service)


@dataclass
class Services:
    """The parts of one open data folder."""

    home: DataDir
    context: Context
    router: Router
    settings: SettingsFile
    orchestrator: Orchestrator
    queries: Queries
    addresses: Addresses
    youtube: Callable[[], "YouTube"]
    """The platform, which the first call loads."""
    _built: dict[type[Service], Service] = field(default_factory=dict, init=False)
    _building: threading.RLock = field(default_factory=threading.RLock, init=False)

    def get(self, kind: type[S]) -> S:
        """Builds the service on first use. Any thread may ask."""
        with self._building:
            if kind not in self._built:
                self._built[kind] = kind(self)
            return cast(S, self._built[kind])

    def close(self) -> None:
        for service in list(self._built.values()):
            service.close()
