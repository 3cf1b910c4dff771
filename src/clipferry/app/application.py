"""The one facade that the window, the command line and the public API share.

with Application(DataDir.find()) as app:
    planned = app.service(QueueingService).preview(folders, Choices())
    app.send(StartUpload(videos=planned)).result()
    app.work()
"""

import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from clipferry.app.features import FEATURES, feature_for
from clipferry.bus.bus import Bus
from clipferry.bus.command import Command, R
from clipferry.bus.envelope import Message
from clipferry.data_dir import DataDir
from clipferry.domain.clock import Clock, system_clock
from clipferry.domain.settings import Settings
from clipferry.engine.context import Context
from clipferry.engine.coordinator import Coordinator, SoloCoordinator
from clipferry.engine.orchestrator import Orchestrator
from clipferry.engine.router import Router
from clipferry.engine.threads import Threads
from clipferry.features.earnings.view_expiry import forget_expired_views
from clipferry.features.services import S, Services
from clipferry.i18n.translator import Translator, translator_for
from clipferry.media.ffmpeg import ffmpeg_path
from clipferry.store.failures import StorageFailure
from clipferry.store.files.branding import branding_for
from clipferry.store.files.logins import Logins
from clipferry.store.files.settings_defaults import settings_file
from clipferry.store.files.vault import KeyPlace, Vault
from clipferry.store.open_database import open_database
from clipferry.store.queries import Queries
from clipferry.store.repositories.state import RECONCILE_KEY
from clipferry.youtube.addresses import Addresses

if TYPE_CHECKING:
    from clipferry.app.practice_mode import PracticeMode
    from clipferry.youtube.platform import YouTube

_CLOSING_SECONDS = 1


def _coordinator_type(home: DataDir) -> type[Coordinator]:
    if not home.is_in_team:
        return SoloCoordinator
    from clipferry.features.team.coordinator import TeamCoordinator

    return TeamCoordinator


class Application:
    """Opens a data folder, or raises a `Refusal`. Every method may be called from any thread."""

    def __init__(self, home: DataDir, clock: Clock = system_clock, threads: Threads | None = None) -> None:
        self.home = home
        self._threads = threads = threads or Threads()
        self._practice = practice = _practice_mode(home) if home.practice else None
        self._preparing_practice = threading.Lock()
        settings = settings_file(home)
        self._addresses = practice.addresses if practice else Addresses.from_environment()
        self._youtube: YouTube | None = None
        self._loading_youtube = threading.Lock()
        vault = Vault(home.vault, guarded=not home.practice)
        database = open_database(home, clock, vault)
        self.clock = clock = database.now if home.is_in_team else clock
        self.bus = Bus(clock, self._store_dead_letter, self._load_feature_for)
        logins = Logins(vault, practice.client if practice else None)
        self._context = context = Context(
            database,
            vault,
            logins,
            self.bus,
            settings.current,
            clock,
            self._load_youtube,
            _coordinator_type(home),
        )
        self.orchestrator = Orchestrator(context, threads, home.workers_lock)
        self.queries = Queries(database, settings.current, clock)
        router = Router(self.bus, database, threads)
        self.services = Services(
            home,
            context,
            router,
            settings,
            self.orchestrator,
            self.queries,
            self._addresses,
            self._load_youtube,
        )
        self._check_data_folder()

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
        for feature in FEATURES:
            if feature.runs_with_workers:
                self.service(feature.load())
        self.orchestrator.work(workers)

    def close(self) -> None:
        """Stops within moments. Uploads that are under way go on at the next start."""
        self.services.close()
        self.orchestrator.stop()
        self._threads.join(_CLOSING_SECONDS)
        if self._practice:
            self._practice.stop()
        self._context.database.close()

    def service(self, kind: type[S]) -> S:
        """A feature's service, such as `app.service(EarningsService).summary()`."""
        return self.services.get(kind)

    def send(self, command: Command[R], source: str = "ui") -> Future[R]:
        """The future holds the command's result, or a `Refusal`."""
        return self.bus.request(command, source)

    @property
    def settings(self) -> Settings:
        return self._context.settings()

    @property
    def words(self) -> Translator:
        return translator_for(self.settings, branding_for(self.home)[0])

    def video_url(self, video_id: str) -> str:
        return self._addresses.video(video_id)

    def studio_url(self, channel_id: str) -> str:
        """Where the user sees the channel's uploads."""
        return self._addresses.studio(channel_id)

    def has_client(self) -> bool:
        """Whether a channel can be connected, or `SetUpClient` must come first."""
        return self._context.logins.has_client()

    def key_place(self) -> KeyPlace | None:
        """Where the key to the sign-ins is kept: "keyring", "passphrase" or "file". None before any."""
        return self._context.vault.key_place()

    def prepare_practice(self) -> None:
        """In practice mode, connects the practice channel unless one is connected. Blocks for a moment."""
        from clipferry.features.accounts.service import AccountsService

        with self._preparing_practice:
            if self._practice and not any(channel.signed_in for channel in self.queries.channels()):
                self.service(AccountsService).connect(self._practice.approve)

    def sample_products(self) -> list[Path]:
        """Makes the demo's product folders where they are missing. Blocks for a few seconds."""
        from clipferry.practice.products import make_sample_products

        return make_sample_products(self.home.sample_products, ffmpeg_path())

    def sample_phone_clips(self) -> tuple[Path, str]:
        """Likewise the demo's folder of loose clips. With the share texts of their products."""
        from clipferry.practice.phone_clips import SHARE_TEXTS, make_phone_clips

        return make_phone_clips(self.home.folder / "phone clips", ffmpeg_path()), SHARE_TEXTS

    def _check_data_folder(self) -> None:
        context = self._context
        # A team is never restored from here, and opens while its server is away.
        if not self.home.is_in_team:
            with context.database.read() as tx:
                was_restored = tx.state.get(RECONCILE_KEY)
            if was_restored:
                from clipferry.features.accounts.service import AccountsService

                self.service(AccountsService).reconcile_after_restore()
            forget_expired_views(context.database)
        with suppress(StorageFailure):
            if notice := self.services.settings.keep_good_copy():
                with context.database.write() as tx:
                    tx.state.add_notice(notice)

    def _load_youtube(self) -> "YouTube":
        """On first use, since neither a command that only reads nor the first paint needs its libraries."""
        from clipferry.youtube.platform import YouTube

        with self._loading_youtube:
            self._youtube = self._youtube or YouTube(self._context, self._addresses)
            return self._youtube

    def _load_feature_for(self, command_type: str) -> None:
        if feature := feature_for(command_type):
            self.service(feature.load())

    def _store_dead_letter(self, message: Message, error: str) -> None:
        # An event is stale by the time anyone could replay it. Its crash is in the log.
        if isinstance(message.payload, Command):
            with self._context.database.write() as tx:
                tx.messages.bury(message, error)


def _practice_mode(home: DataDir) -> "PracticeMode":
    from clipferry.app.practice_mode import PracticeMode

    return PracticeMode(home.practice_channel)
