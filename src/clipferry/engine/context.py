from collections.abc import Callable
from dataclasses import InitVar, dataclass, field
from random import Random

from clipferry.bus.bus import Bus
from clipferry.domain.clock import Clock
from clipferry.domain.server_clock import ServerClock
from clipferry.domain.settings import Settings
from clipferry.engine import clock_guard
from clipferry.engine.bandwidth import Bandwidth
from clipferry.engine.coordinator import Coordinator
from clipferry.engine.platform import Platform
from clipferry.engine.throttle import Throttle
from clipferry.store.database import Database
from clipferry.store.files.logins import Logins
from clipferry.store.files.vault import Vault
from clipferry.store.repositories.tasks import Task


@dataclass
class Context:
    """What all of one process's workers share."""

    database: Database
    vault: Vault
    logins: Logins
    bus: Bus
    settings: Callable[[], Settings]
    clock: Clock
    load_platform: Callable[[], Platform]
    """Returns the same one each time. A command that only reads never calls it."""
    coordinator_type: InitVar[type[Coordinator]]
    random: Random = field(default_factory=Random)
    bandwidth: Bandwidth = field(default_factory=Bandwidth)
    throttle: Throttle = field(default_factory=Throttle)
    periodic_tasks: list[Callable[[], None]] = field(default_factory=list)
    """What features want done every few seconds, by the one process that runs the workers."""
    before_work: Callable[[], None] = lambda: None
    """Done once, by the process that is about to run the workers."""
    progress: dict[str, tuple[Task, int, float]] = field(default_factory=dict)
    """Each upload's latest offset and speed, until all are stored at once."""
    unrecorded: list[Callable[[], None]] = field(default_factory=list)
    """Each records a video whose id came while the database was away."""

    def __post_init__(self, coordinator_type: type[Coordinator]) -> None:
        self.coordinator = coordinator_type(self)
        self.server_clock: ServerClock = ServerClock(
            self.clock,
            lambda: clock_guard.report(
                self.database, self.server_clock, self.coordinator.record_clock_offset
            ),
        )

    @property
    def platform(self) -> Platform:
        return self.load_platform()
