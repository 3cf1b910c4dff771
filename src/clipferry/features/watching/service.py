"""Watches folders, finds outdated text, and matches clips with a channel."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from clipferry.domain.channel import Channel, channel_problem, find_channel
from clipferry.domain.clips.matching import MatchResult
from clipferry.domain.clips.product import ProductFolder, Skipped
from clipferry.domain.planning.planned import Choices
from clipferry.domain.problems import Refusal
from clipferry.domain.queue.quota import Bucket
from clipferry.engine.platform import PlatformError, Remedy
from clipferry.features.products.service import ProductsService
from clipferry.features.queueing.service import ClipsQueued, QueueingService, StartUpload, identify, scan
from clipferry.features.services import Service, Services
from clipferry.features.watching import commands, matches, stale, watches
from clipferry.features.watching.first_use import FirstUseCheck
from clipferry.features.watching.import_steps import ImportSteps
from clipferry.features.watching.model import WatchView
from clipferry.features.watching.outdated_text import StaleProduct
from clipferry.features.watching.problems import CHANNEL_NOT_READ
from clipferry.features.watching.product_fixes import ProductFix, find_fixes
from clipferry.store.repositories import recovery_pause
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn


class WatchingService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        context = services.context
        queueing = ImportSteps(
            scan,
            lambda found: services.get(QueueingService).preview(found, Choices()),
            self._enqueue,
        )
        self._watcher = watches.WatchList(context.database, context.clock, queueing)
        self.first_use = FirstUseCheck(services)
        context.periodic_tasks.append(self.look)
        router = services.router
        router.on_own_thread(commands.AddWatch, self._watcher.add)
        router.in_transaction(commands.RemoveWatch, watches.remove)
        router.in_transaction(commands.LeaveStale, stale.leave)
        router.in_transaction(commands.PauseStale, stale.pause)
        router.in_transaction(commands.MarkUploaded, matches.mark, *Turn)

    def all(self) -> list[WatchView]:
        return self._watcher.all()

    def look(self) -> None:
        """Looks at each watched folder once, as the process that runs the workers does by itself."""
        if not self._context.settings().damage:
            self._watcher.look()

    def stale(
        self, known_folders: Iterable[Path] = (), checkpoint: Callable[[], None] = lambda: None
    ) -> list[StaleProduct]:
        return stale.find_stale(self._database, known_folders, checkpoint)

    def product_fixes(self, task_ids: Collection[str], replacement: tuple[str, str]) -> list[ProductFix]:
        """What to save in these clips' products, so that the replaced link or price cannot come back."""
        products = self._services.get(ProductsService)
        with self._database.read() as tx:
            tasks = tx.tasks.with_ids(task_ids)
        finder = stale.ProductFinder(products.folders())
        return find_fixes(tasks, replacement, finder, lambda folder: products.form(folder)[0])

    def channel(self, wanted: str | None = None) -> Channel:
        """The one named, else the default, else the only one. It is never guessed."""
        with self._database.read() as tx:
            connected = tx.accounts.all()
        wanted = wanted or self._context.settings().defaults.channel
        if not (channel := find_channel(connected, wanted)):
            raise Refusal(channel_problem(connected, wanted))
        return channel

    def compare(
        self, paths: Sequence[Path], channel: Channel, cancelled: Callable[[], bool] = lambda: False
    ) -> MatchResult:
        """Reads the folders, then the channel. It changes nothing but the quota."""
        context, youtube, spent = self._context, self._services.youtube(), []

        def spend(bucket: Bucket, amount: int) -> None:
            context.database.spend(bucket, amount)
            spent.append(amount)

        found = list(scan(paths, cancelled))
        folders = identify(context.database, [each for each in found if isinstance(each, ProductFolder)])
        try:
            with closing(youtube.new_transport()) as transport:
                catalogue = youtube.channel(channel.id, transport, spend)
                videos = catalogue.uploads(channel, cancelled) if folders else []
        except PlatformError as error:
            if error.remedy in (Remedy.RETRY, Remedy.WAIT_FOR_NETWORK):
                raise Refusal(CHANNEL_NOT_READ()) from error
            raise
        with context.database.read() as tx:
            matched = matches.compare(tx, channel.id, folders, videos)
        skipped = [each for each in found if isinstance(each, Skipped)]
        return MatchResult(channel.id, matched, len(videos), sum(spent), skipped)

    def _enqueue(self, tx: Transaction, start: StartUpload) -> ClipsQueued:
        result = self._services.get(QueueingService).enqueue(tx, start)
        recovery_pause.include(tx, result.queued)
        return result
