from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from clipferry.domain.problems import Refusal
from clipferry.domain.queue.listing import Listing
from clipferry.domain.text.spreadsheet import Cell, to_csv
from clipferry.features.export_file import save_export
from clipferry.features.queueing.problems import NOT_CSV
from clipferry.features.services import Services
from clipferry.i18n.translator import translator_for
from clipferry.intake.folders import printable
from clipferry.store.queries import Queries

_MEGABYTE = 1024**2


class QueueingService:
    def __init__(self, services: Services, queries: Queries) -> None:
        self._context = services.context
        self._queries = queries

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
                task.video_id and self._context.addresses.video(task.video_id),
                " ".join(map(_.problem, task.problems)),
                round(task.bytes_total / _MEGABYTE, 2),
                str(task.file),
                task.id,
            ]
