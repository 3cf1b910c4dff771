"""Shopee's orders beside YouTube's views."""

from collections.abc import Iterator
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
    CommissionTotals,
    Earnings,
    PeriodBefore,
    Selection,
    baht,
    best_hours,
    hours_of,
)
from clipferry.features.earnings.orders import Commission, StoredOrders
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

__all__ = ["Commission", "EarningsService", "baht", "money"]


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

    def this_month(self) -> Commission | None:
        return self.total(DayRange.of(Period.around(self.today(), Unit.MONTH)))

    def total(self, days: DayRange | None = None) -> Commission | None:
        """None until orders are imported, and for a team's member who may not see them."""
        span = days.span(self._context.settings().zone) if days else None
        with self._database.read() as tx:
            return tx.using(Orders).total(span) if tx.using(Orders).exist() else None

    def summary(self, days: DayRange | None = None, channel_id: str | None = None) -> Earnings:
        """Of all days and all channels, unless these are given."""
        forget_expired_views(self._database)
        zone, products = self._context.settings().zone, list(self._products())
        with self._database.read() as tx:
            orders, titles = tx.using(Orders), {channel.id: channel.title for channel in tx.accounts.all()}
            clips = tx.using(LinkedClips).all(tx.using(Templates).library())
            if channel_id and channel_id not in {*titles, *(clip.channel_id for clip in clips)}:
                raise Refusal(plans.UNKNOWN_CHANNEL(channel=channel_id))
            attribution = Attribution(clips, products, titles)
            before = days and self._before(orders, days, channel_id, attribution)
            stored, sales = orders.stored(zone), orders.sales(days.span(zone) if days else None)
        return Earnings(Selection(days, channel_id), stored, sales, clips, attribution, titles, zone, before)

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

    def _before(
        self, orders: Orders, days: DayRange, channel_id: str | None, attribution: Attribution
    ) -> PeriodBefore:
        earlier = days.before(self.today())
        span = earlier.span(self._context.settings().zone)
        if channel_id is None:
            return PeriodBefore(earlier, orders.total(span))
        totals = CommissionTotals()
        for sale in orders.sales(span):
            if attribution.credit(sale).channel_id == channel_id:
                totals.add(sale)
        return PeriodBefore(earlier, totals.sums)

    def _load_samples(self, tx: Transaction) -> None:
        orders = tx.using(Orders)
        if self._services.home.practice and (orders.are_samples() or not orders.exist()):
            clips = tx.using(LinkedClips).all(tx.using(Templates).library())
            uploaded = [clip for clip in clips if clip.uploaded_at]
            orders.forget_all()
            orders.replace(sample_orders(uploaded, self.today(), self._context.settings().zone))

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
