from __future__ import annotations

from collections.abc import Callable
from dataclasses import InitVar, dataclass, field
from datetime import datetime
from random import Random

from clipferry.bus.bus import Bus
from clipferry.domain.channel import OAuthClient
from clipferry.domain.clock import Clock
from clipferry.domain.queue.quota import Bucket
from clipferry.domain.server_clock import ServerClock
from clipferry.domain.settings import Settings
from clipferry.engine import clock_guard
from clipferry.engine.bandwidth import Bandwidth
from clipferry.engine.coordinator import Coordinator
from clipferry.engine.throttle import Throttle
from clipferry.lazy import lazy_imports
from clipferry.store.database import Database
from clipferry.store.files.logins import Logins
from clipferry.store.files.vault import Vault
from clipferry.store.repositories.tasks import Task
from clipferry.youtube.addresses import Addresses

with lazy_imports():
    from clipferry.youtube.authorized_client import AuthorizedClient
    from clipferry.youtube.tokens import AccessToken
    from clipferry.youtube.transport import HttpTransport


@dataclass
class Context:
    """What all of one process's workers share."""

    database: Database
    vault: Vault
    logins: Logins
    addresses: Addresses
    bus: Bus
    settings: Callable[[], Settings]
    clock: Clock
    coordinator_type: InitVar[type[Coordinator]]
    random: Random = field(default_factory=Random)
    bandwidth: Bandwidth = field(default_factory=Bandwidth)
    throttle: Throttle = field(default_factory=Throttle)
    rounds: list[Callable[[], None]] = field(default_factory=list)
    """What features want done every few seconds, by the one process that runs the workers."""
    before_work: Callable[[], None] = lambda: None
    """Done once, by the process that is about to run the workers."""
    progress: dict[str, tuple[Task, int, float]] = field(default_factory=dict)
    """Each upload's latest offset and speed, until all are stored at once."""
    unrecorded: list[Callable[[], None]] = field(default_factory=list)
    """Each records a video whose id came while the database was away."""
    _tokens: dict[str, AccessToken] = field(default_factory=dict, init=False)

    def __post_init__(self, coordinator_type: type[Coordinator]) -> None:
        self.coordinator = coordinator_type(self)
        self.server_clock: ServerClock = ServerClock(
            self.clock,
            lambda: clock_guard.report(
                self.database, self.server_clock, self.coordinator.record_clock_offset
            ),
        )

    def youtube_time(self, channel_id: str, wire: HttpTransport) -> datetime:
        """Where that is not known, it fetches a token, whose answer tells the time and costs no quota."""
        if not self.server_clock.is_known:
            token = self.token(channel_id)
            token.forget()
            token.get(wire)
        return self.server_clock.now()

    def new_transport(self) -> HttpTransport:
        return HttpTransport(self.settings().upload.stall_seconds)

    def token(self, channel_id: str) -> AccessToken:
        def login() -> tuple[OAuthClient, str | None]:
            self.logins.require_intact(channel_id)
            return self.logins.client(), self.logins.refresh_token(channel_id)

        return self._tokens.setdefault(channel_id, AccessToken(login, self.server_clock))

    def line(
        self, channel_id: str, wire: HttpTransport, spend: Callable[[Bucket, int], None] | None = None
    ) -> AuthorizedClient:
        return AuthorizedClient(
            wire, self.addresses, self.token(channel_id), spend or self.database.spend, self.server_clock
        )
