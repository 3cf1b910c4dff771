"""The one facade that the window and the command line share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Self

from clipferry.app.wiring import Wiring
from clipferry.bus.responses import Result
from clipferry.data_dir import DataDir
from clipferry.domain.clock import Clock, system_clock
from clipferry.domain.queue.forecast import Forecast
from clipferry.domain.settings import Settings
from clipferry.engine.threads import Threads
from clipferry.i18n.translator import Translator, translator_for
from clipferry.lazy import built_once, lazy_imports
from clipferry.store.files.settings_defaults import settings_file
from clipferry.store.files.vault import KeyPlace
from clipferry.store.queries import Queries

with lazy_imports():
    from clipferry.bus.command import Command
    from clipferry.domain.clips.product import ProductFolder
    from clipferry.domain.planning.planned import Choices, PlannedClip
    from clipferry.features.accounts.service import AccountsService
    from clipferry.features.dashboard.service import DashboardService
    from clipferry.features.earnings.service import EarningsService
    from clipferry.features.editing.service import EditingService
    from clipferry.features.products.service import ProductsService
    from clipferry.features.queueing import preview
    from clipferry.features.queueing.service import QueueingService
    from clipferry.features.reports.service import ReportsService
    from clipferry.features.scheduling.service import SchedulingService
    from clipferry.features.team.service import DrivesService, TeamService
    from clipferry.features.templates.service import TemplatesService
    from clipferry.features.watching.first_use import FirstUseCheck
    from clipferry.features.watching.service import WatchingService
    from clipferry.features.webhooks.service import WebhooksService
    from clipferry.media.ffmpeg import ffmpeg_path
    from clipferry.practice.products import make_sample_products
    from clipferry.store.files.branding import branding_for


class Application:
    """Opens a data folder, or raises a `Refusal`. Every method may be called from any thread.

    A desk is opened when it is first asked for, or when a command comes that nobody serves yet.
    """

    def __init__(self, home: DataDir, clock: Clock = system_clock, threads: Threads | None = None) -> None:
        self.home = home
        self._settings = settings_file(home)
        self._wiring = Wiring(home, self._settings, clock, threads or Threads())
        self.clock = self._wiring.clock
        self.bus = self._wiring.bus
        self.orchestrator = self._wiring.orchestrator
        self.queries = Queries(self._wiring.database, self._settings.current, self.clock)
        self.bus.servers = self._open_servers

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> None:
        """Starts carrying out commands and announcing changes. Uploads wait for `work`."""
        self.orchestrator.start()

    def work(self, workers: int | None = None) -> None:
        """Works the queue from now on, or as soon as no other process does."""
        self._open_working_desks()
        self.orchestrator.work(workers)

    def close(self) -> None:
        """Stops within moments. Uploads that are under way go on at the next start."""
        if "webhooks" in vars(self):
            self.webhooks.close()
        self._wiring.close()

    @built_once
    def queue(self) -> QueueingService:
        return QueueingService(self._wiring.services, self.queries)

    @built_once
    def products(self) -> ProductsService:
        return ProductsService(self._wiring.services)

    @built_once
    def templates(self) -> TemplatesService:
        return TemplatesService(self._wiring.services)

    @built_once
    def scheduling(self) -> SchedulingService:
        return SchedulingService(self._wiring.services)

    @built_once
    def editing(self) -> EditingService:
        return EditingService(self._wiring.services)

    @built_once
    def dashboard(self) -> DashboardService:
        return DashboardService(self._wiring.services)

    @built_once
    def reports(self) -> ReportsService:
        return ReportsService(self._wiring.services)

    @built_once
    def earnings(self) -> EarningsService:
        return EarningsService(self._wiring.services)

    @built_once
    def drives(self) -> DrivesService:
        return DrivesService(self._wiring.services)

    @built_once
    def checkup(self) -> AccountsService:
        return AccountsService(self._wiring.services)

    @built_once
    def watching(self) -> WatchingService:
        return WatchingService(self._wiring.services)

    @built_once
    def first_use(self) -> FirstUseCheck:
        return FirstUseCheck(self._wiring.services)

    @built_once
    def team(self) -> TeamService:
        return TeamService(self._wiring.services, self.orchestrator)

    @built_once
    def webhooks(self) -> WebhooksService:
        return WebhooksService(self._wiring.services, self.queries)

    @property
    def settings(self) -> Settings:
        return self._settings.current()

    @property
    def words(self) -> Translator:
        return translator_for(self.settings, branding_for(self.home)[0])

    def send(self, command: Command, source: str = "ui") -> Future[Result]:
        """The future holds the command's result, or a `Refusal`."""
        return self.bus.request(command, source)

    def preview(self, folders: Sequence[ProductFolder], choices: Choices) -> list[PlannedClip]:
        """What `StartUpload` would publish for these folders, which come from `scan`."""
        return list(self.each_planned(folders, choices))

    def each_planned(self, folders: Sequence[ProductFolder], choices: Choices) -> Iterator[PlannedClip]:
        """The preview, clip by clip."""
        return preview.each_planned(self._wiring.database, folders, choices, self.settings, self.clock())

    def forecast(self, planned: Sequence[PlannedClip] = ()) -> Forecast:
        """For what is queued already, and these clips too."""
        return preview.forecast_with(self._wiring.database, planned, self.settings)

    def video_url(self, video_id: str) -> str:
        return self._wiring.addresses.video(video_id)

    def studio_url(self, channel_id: str) -> str:
        """Where the user sees the channel's uploads."""
        return self._wiring.addresses.studio(channel_id)

    def has_client(self) -> bool:
        """Whether a channel can be connected, or `SetUpClient` must come first."""
        return self._wiring.logins.has_client()

    def key_place(self) -> KeyPlace | None:
        """Where the key to the sign-ins is kept: "keyring", "passphrase" or "file". None before any."""
        return self._wiring.vault.key_place()

    def prepare_practice(self) -> None:
        """In practice mode, connects the practice channel unless one is connected. Blocks for a moment."""
        self._wiring.prepare_practice()

    def sample_products(self) -> list[Path]:
        """Makes the demo's product folders where they are missing. Blocks for a few seconds."""
        return make_sample_products(self.home.sample_products, ffmpeg_path())

    def _open_working_desks(self) -> tuple[object, ...]:
        """These listen to the workers, or go round with them."""
        return self.checkup, self.dashboard, self.watching, self.webhooks

    def _open_servers(self) -> Iterator[object]:
        """All that route commands, the most used first."""
        yield self._wiring.router
        yield self.checkup
        yield self.editing
        yield self.templates
        yield self.scheduling
        yield self.watching
        yield self.earnings
        yield self.drives
        yield self.products
        yield self.webhooks
        yield self.team
