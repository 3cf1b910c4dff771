"""Previews and queues clips, controls the queue, and exports it."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.planning.editable_plan import EditablePlan
from clipferry.domain.planning.planned import Choices, PlannedClip
from clipferry.domain.problems import Refusal
from clipferry.domain.queue.forecast import Forecast
from clipferry.domain.queue.listing import Listing
from clipferry.domain.text.spreadsheet import Cell, to_csv
from clipferry.features.export_file import save_export
from clipferry.features.queueing import commands, control, manual_fixes, product_change
from clipferry.features.queueing.commands import ClipsQueued, StartUpload
from clipferry.features.queueing.enqueue import enqueue
from clipferry.features.queueing.identify import identify
from clipferry.features.queueing.preview import editable_plan, forecast_with, preview
from clipferry.features.queueing.problems import NOT_CSV
from clipferry.features.queueing.scan import scan
from clipferry.features.queueing.start import start
from clipferry.features.services import Service, Services
from clipferry.i18n.translator import translator_for
from clipferry.intake.folders import printable
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn

__all__ = ["ClipsQueued", "QueueingService", "StartUpload", "identify", "scan"]

_MEGABYTE = 1024**2


class QueueingService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._queries = services.queries
        services.router.on_own_thread(StartUpload, partial(start, self._context), is_awaited=True)
        route = services.router.in_transaction
        # Both turns, so that they reach the clips that a Start is storing at that moment.
        route(commands.Pause, control.pause, *Turn)
        route(commands.Cancel, control.cancel, *Turn)
        route(commands.Resume, control.resume)
        route(commands.Retry, control.retry)
        route(commands.ActOnTasks, control.act)
        route(commands.Review, manual_fixes.review)
        services.router.on_own_thread(commands.Relink, partial(manual_fixes.relink, self._database))

    def preview(self, folders: Sequence[ProductFolder], choices: Choices) -> list[PlannedClip]:
        """What `StartUpload` would publish for these folders, which come from `scan`."""
        return preview(self._database, folders, choices, self._context.settings(), self._context.clock())

    def editable_plan(self, folders: Sequence[ProductFolder], choices: Choices) -> EditablePlan:
        """The same preview, clip by clip, for a screen on which single clips are edited."""
        context = self._context
        return editable_plan(self._database, folders, choices, context.settings(), context.clock())

    def forecast(self, planned: Sequence[PlannedClip] = ()) -> Forecast:
        """For what is queued already, and these clips too."""
        return forecast_with(self._database, planned, self._context.settings())

    def enqueue(self, tx: Transaction, command: StartUpload) -> ClipsQueued:
        """Carries out `StartUpload` inside the caller's transaction."""
        return enqueue(tx, command, self._context.settings(), self._context.random)

    def change_product(self, video: Path) -> product_change.QueueChange:
        """What is queued of this content gets the text and link of the product that `video` lies in."""
        context = self._context
        return product_change.change_product(self._database, video, context.settings(), context.random)

    def withdraw(self, videos: Sequence[Path]) -> product_change.QueueChange:
        """Cancels what is queued of their content."""
        return product_change.withdraw(self._database, videos)

    def export(self, listing: Listing, file: Path) -> None:
        """Saves what is listed, in its order. A long list blocks for some seconds."""
        if file.suffix.lower() != ".csv":
            raise Refusal(NOT_CSV(file=printable(file).name))
        save_export(file, to_csv(self._rows(listing)))

    def _rows(self, listing: Listing) -> Iterator[list[Cell]]:
        _ = translator_for(self._context.settings())
        channels = {channel.id: channel.title for channel in self._queries.channels()}

        def local(at: datetime | None) -> str | None:
            return f"{at.astimezone(_.zone):%Y-%m-%d %H:%M}" if at else None

        yield [
            _("Title"),
            _("Product"),
            _("Channel"),
            _("Status"),
            _("Privacy"),
            _("Publish time"),
            _("Link"),
            _("Problem"),
            _("Size (MB)"),
            _("File"),
            _("Clip id"),
        ]
        for task in self._queries.each_listed(listing):
            yield [
                task.metadata.title,
                task.product_name,
                channels.get(task.channel_id, task.channel_id),
                _.status(task.status),
                _.visibility(task.metadata.visibility),
                local(task.metadata.publish_at),
                task.video_id and self._services.addresses.video(task.video_id),
                " ".join(map(_.problem, task.problems)),
                round(task.bytes_total / _MEGABYTE, 2),
                str(task.file),
                task.id,
            ]
