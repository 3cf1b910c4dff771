"""Shopee's orders beside YouTube's views."""

from collections.abc import Collection, Iterator
from contextlib import closing
from datetime import date, datetime, time, timedelta
from pathlib import Path

from clipferry.domain.channel import Channel
from clipferry.domain.problems import Problem, Refusal, plans
from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.scheduling.period import Period, Unit
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.domain.text.spreadsheet import to_csv
from clipferry.engine.platform import Remedy
from clipferry.features.earnings.attribution import Attribution, PromotedProduct
from clipferry.features.earnings.commands import (
    FetchViews,
    ForgetOrders,
    ImportOrders,
    LoadSampleOrders,
    ViewsFetched,
)
from clipferry.features.earnings.importing import import_orders
from clipferry.features.earnings.model import (
    Earnings,
    PeriodBefore,
    PeriodTotals,
    Selection,
    baht,
    best_hours,
    hours_of,
)
from clipferry.features.earnings.orders import Commission, MonthSoFar, StoredOrders
from clipferry.features.earnings.problems import VIEWS_NEED_SIGN_IN, VIEWS_NOT_FETCHED
from clipferry.features.earnings.repository import LinkedClips, Orders, VideoViews
from clipferry.features.earnings.sample_orders import sample_orders
from clipferry.features.earnings.statement import spreadsheet_rows
from clipferry.features.earnings.text import money
from clipferry.features.earnings.view_expiry import forget_expired_views
from clipferry.features.export_file import save_csv_or_pdf
from clipferry.features.products.service import ProductsService
from clipferry.features.services import Service, Services
from clipferry.features.templates.service import Templates
from clipferry.i18n.translator import translator_for
from clipferry.store.files.branding import branding_for
from clipferry.store.transaction import Transaction
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.statistics import views_and_likes

__all__ = ["Commission", "EarningsService", "MonthSoFar", "baht", "money"]


class EarningsService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._expired_at: datetime | None = None
        services.context.periodic_tasks.append(self._expire_views_hourly)
        services.router.on_own_thread(
            ImportOrders, lambda command: import_orders(self._database, command.file)
        )
        services.router.on_own_thread(FetchViews, self._fetch_views)
        services.router.in_transaction(ForgetOrders, lambda tx, _: tx.using(Orders).forget_all())
        services.router.in_transaction(LoadSampleOrders, lambda tx, _: self._load_samples(tx))

    def today(self) -> date:
        return self._context.clock().astimezone(self._context.settings().zone).date()

    def stored(self) -> StoredOrders:
        with self._database.read() as tx:
            return tx.using(Orders).stored(self._context.settings().zone)

    def this_month(self) -> MonthSoFar | None:
        """None until orders are imported."""
        total = self.total(DayRange.of(Period.around(self.today(), Unit.MONTH)))
        return None if total is None else MonthSoFar(total, self.stored())

    def total(self, days: DayRange | None = None) -> Commission | None:
        """None until orders are imported, and for a team's member who may not see them."""
        span = days.span(self._context.settings().zone) if days else None
        with self._database.read() as tx:
            return tx.using(Orders).total(span) if tx.using(Orders).exist() else None

    def period_totals(self, days: DayRange | None = None) -> PeriodTotals:
        """Of all channels. It reads one index, and no clip or folder, so it is what a screen shows first."""
        with self._database.read() as tx:
            return self._period_totals(tx.using(Orders), days)

    def attribution(self) -> Attribution:
        """Reads every product and every uploaded clip."""
        forget_expired_views(self._database)
        in_folders = list(self._products())
        with self._database.read() as tx:
            queued = tx.using(LinkedClips).products()
            clips = tx.using(LinkedClips).uploaded({product.key: product for product in queued})
            titles = {channel.id: channel.title for channel in tx.accounts.all()}
        return Attribution(clips, queued + in_folders, titles)

    def summary(
        self,
        days: DayRange | None = None,
        channel_id: str | None = None,
        attribution: Attribution | None = None,
    ) -> Earnings:
        """Of all days and all channels, unless these are given. An `attribution` saves reading it again."""
        attribution, zone = attribution or self.attribution(), self._context.settings().zone
        if channel_id and channel_id not in attribution.channel_ids:
            raise Refusal(plans.UNKNOWN_CHANNEL(channel=channel_id))
        with self._database.read() as tx:
            orders = tx.using(Orders)
            period, sales = self._period_totals(orders, days), orders.sales(days.span(zone) if days else None)
            earlier = orders.sales(period.before.days.span(zone)) if channel_id and period.before else []
            tags = attribution.unknown_clip_tags(sales + earlier)
            attribution = attribution.with_clips(tx.using(LinkedClips).unsent(tags, attribution.products))
        if channel_id:
            sales, earlier = (attribution.on_channel(channel_id, each) for each in (sales, earlier))
            period = period.narrowed(channel_id, sales, earlier, zone)
        return Earnings(period, sales, attribution, zone, self._templates_of)

    def export(self, earnings: Earnings, file: Path) -> None:
        """The file's name says whether it is a CSV or a PDF."""
        words = translator_for(self._context.settings(), branding_for(self._services.home)[0])

        def pdf() -> bytes:
            from clipferry.features.earnings.pdf import to_pdf

            return to_pdf(earnings, words, self._context.clock())

        save_csv_or_pdf(file, lambda: to_csv(spreadsheet_rows(earnings, words)), pdf)

    def best_schedule(self) -> Schedule | None:
        zone = self._context.settings().zone
        with self._database.read() as tx:
            times = tuple(map(time, best_hours(hours_of(tx.using(Orders).times(), zone))))
        return Schedule(slots=dict.fromkeys(range(7), times), timezone=zone.key) if times else None

    def _period_totals(self, orders: Orders, days: DayRange | None) -> PeriodTotals:
        zone = self._context.settings().zone
        stored = orders.stored(zone)
        shown = days or stored.days
        trend = [(part, orders.total(part.span(zone))) for part in (shown.parts() if shown else ())]
        dated = [sums for _part, sums in trend]
        if days is None:
            return PeriodTotals(
                Selection(), stored, Commission.sum_of([*dated, orders.undated_total()]), trend
            )
        # Days that no report has told of yet must not pass for days with no orders.
        earlier = days.before(min(self.today(), stored.known_until or date.max))
        before = PeriodBefore(earlier, orders.total(earlier.span(zone)))
        return PeriodTotals(Selection(days), stored, Commission.sum_of(dated), trend, before)

    def _templates_of(self, task_ids: Collection[str]) -> dict[str, str | None]:
        with self._database.read() as tx:
            return tx.using(LinkedClips).templates(task_ids, tx.using(Templates).library())

    def _load_samples(self, tx: Transaction) -> None:
        orders, clips = tx.using(Orders), tx.using(LinkedClips)
        if self._services.home.practice and (orders.are_samples() or not orders.exist()):
            uploaded = clips.uploaded({product.key: product for product in clips.products()})
            orders.forget_all()
            orders.replace(sample_orders(uploaded, tx.now.astimezone(self._context.settings().zone)))

    def _expire_views_hourly(self) -> None:
        now = self._database.now()
        if self._expired_at is None or abs(now - self._expired_at) >= timedelta(hours=1):
            self._expired_at = now
            forget_expired_views(self._database)

    def _products(self) -> Iterator[PromotedProduct]:
        for known in self._services.get(ProductsService).all():
            if each := known.product:
                urls = tuple(link.url for link in each.links + each.spare_links)
                yield PromotedProduct(
                    each.key, each.name, each.code, urls, known.folder, known.commission_rate
                )

    def _fetch_views(self, _command: FetchViews) -> ViewsFetched:
        """A channel that fails keeps its last views, and stops no other."""
        with self._database.read() as tx:
            wanted = [(channel, tx.using(VideoViews).video_ids(channel.id)) for channel in tx.accounts.all()]
        youtube, fetched, problems = self._services.youtube(), 0, []
        with closing(youtube.new_transport()) as transport:
            for channel, video_ids in wanted:
                try:
                    counts = views_and_likes(youtube.client(channel.id, transport), video_ids)
                except YouTubeError as error:
                    problems.append(_problem(channel, error))
                    continue
                with self._database.write() as tx:
                    # It may have been disconnected meanwhile.
                    if channel.id in tx.accounts.ids():
                        tx.using(VideoViews).replace(channel.id, counts)
                        fetched += len(counts)
        return ViewsFetched(fetched=fetched, problems=problems)


def _problem(channel: Channel, error: YouTubeError) -> Problem:
    """The error's own words are about uploads, and promise another try."""
    if error.remedy in (Remedy.SIGN_IN, Remedy.REFRESH_TOKEN):
        return VIEWS_NEED_SIGN_IN(channel=channel.title)
    return VIEWS_NOT_FETCHED(channel=channel.title, reason=error.reason)
