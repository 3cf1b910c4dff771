"""Builds a report for a period, and saves it as CSV or PDF."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from clipferry.domain.problems import Refusal, plans
from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.scheduling.period import Period, Unit
from clipferry.domain.text.spreadsheet import to_csv
from clipferry.features.earnings.service import EarningsService
from clipferry.features.export_file import save_csv_or_pdf
from clipferry.features.reports.digest import Digest
from clipferry.features.reports.model import Report, ReportEarnings
from clipferry.features.reports.repository import Reports, Scope
from clipferry.features.reports.text import digest_of, spreadsheet_rows
from clipferry.features.services import Service
from clipferry.i18n.translator import Translator, translator_for
from clipferry.store.files.branding import branding_for

_CLIPS_IN_PDF, _PRODUCTS_IN_PDF = 3000, 30


class ReportsService(Service):
    def current(self, unit: Unit) -> Period:
        return Period.around(self._context.clock().astimezone(self._context.settings().zone).date(), unit)

    def read(self, period: Period, channel_id: str | None = None, most_clips: int | None = None) -> Report:
        """Every clip is counted, however few are listed."""
        zone = self._context.settings().zone
        scope = Scope(*period.span(zone), channel_id)
        with self._database.read() as tx:
            store, titles = tx.using(Reports), {channel.id: channel.title for channel in tx.accounts.all()}
            if channel_id is not None and channel_id not in titles and not store.knows(channel_id):
                raise Refusal(plans.UNKNOWN_CHANNEL(channel=channel_id))
            report = Report(
                period=period,
                channel_id=channel_id,
                channel_titles=titles,
                uploaded_before=store.uploaded(Scope(*period.turned(-1).span(zone), channel_id)),
                timeline=store.timeline(scope, period.parts(zone)),
                channels=store.by_channel(scope),
                products=store.by_product(scope),
                errors=store.errors(scope),
                clips=store.outcomes(scope, most_clips),
            )
        return replace(report, earnings=self._earnings(report))

    def digest(self, report: Report, most_products: int) -> Digest:
        return digest_of(report, self._words(), self._services.addresses.video, most_products)

    def export(self, period: Period, channel_id: str | None, file: Path) -> None:
        """The file's name says whether it is a CSV or a PDF. A long one blocks for some seconds."""
        save_csv_or_pdf(file, partial(self._csv, period, channel_id), partial(self._pdf, period, channel_id))

    def _earnings(self, report: Report) -> ReportEarnings | None:
        earnings, days = self._services.get(EarningsService), DayRange.of(report.period)
        if (total := earnings.total(days)) is None:
            return None
        # Tracing each order is slow beside one sum, so it is done only where it shows.
        if not (total.orders and (report.channel_id or report.clips)):
            return ReportEarnings(total, {})
        summary = earnings.summary(days, report.channel_id)
        by_task = {clip.task_id: totals.commission for clip, totals in summary.by_clip.items()}
        return ReportEarnings(summary.total, by_task)

    def _csv(self, period: Period, channel_id: str | None) -> bytes:
        words = self._words()
        return to_csv(spreadsheet_rows(self.read(period, channel_id), words, self._services.addresses.video))

    def _pdf(self, period: Period, channel_id: str | None) -> bytes:
        from clipferry.features.reports.pdf import to_pdf

        digest = self.digest(self.read(period, channel_id, _CLIPS_IN_PDF), _PRODUCTS_IN_PDF)
        return to_pdf(digest, self._words(), self._context.clock())

    def _words(self) -> Translator:
        return translator_for(self._context.settings(), branding_for(self._services.home)[0])
