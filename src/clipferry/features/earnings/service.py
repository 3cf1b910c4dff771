"""Shopee's orders beside YouTube's views."""

from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, timedelta

from clipferry.domain.channel import Channel
from clipferry.domain.problems import Problem
from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.scheduling.period import Period, Unit
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.engine.platform import Remedy
from clipferry.features.earnings.commands import FetchViews, ForgetOrders, ImportOrders, ViewsFetched
from clipferry.features.earnings.importing import import_orders
from clipferry.features.earnings.model import Earnings, PromotedProduct
from clipferry.features.earnings.orders import Commission
from clipferry.features.earnings.problems import VIEWS_NEED_SIGN_IN, VIEWS_NOT_FETCHED
from clipferry.features.earnings.repository import LinkedClips, Orders, VideoViews
from clipferry.features.earnings.view_expiry import forget_expired_views
from clipferry.features.products.service import ProductsService
from clipferry.features.services import Service, Services
from clipferry.features.templates.service import Templates
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.statistics import views_and_likes

__all__ = ["Commission", "EarningsService"]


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

    def summary(self) -> Earnings:
        forget_expired_views(self._database)
        with self._database.read() as tx:
            orders = tx.using(Orders).all()
            clips = tx.using(LinkedClips).all(tx.using(Templates).library())
        return Earnings(orders, clips, self._products() if orders else [], self._context.settings().zone)

    def today(self) -> date:
        return self._context.clock().astimezone(self._context.settings().zone).date()

    def this_month(self) -> Commission | None:
        """None until orders are imported."""
        span = DayRange.of(Period.around(self.today(), Unit.MONTH)).span(self._context.settings().zone)
        with self._database.read() as tx:
            return tx.using(Orders).total(span) if tx.using(Orders).exist() else None

    def best_schedule(self) -> Schedule | None:
        with self._database.read() as tx:
            orders = tx.using(Orders).all()
        return Earnings(orders, [], [], self._context.settings().zone).best_schedule

    def _expire_views_hourly(self) -> None:
        now = self._database.now()
        if self._expired_at is None or abs(now - self._expired_at) >= timedelta(hours=1):
            self._expired_at = now
            forget_expired_views(self._database)

    def _products(self) -> Iterator[PromotedProduct]:
        for each in filter(None, (known.product for known in self._services.get(ProductsService).all())):
            urls = tuple(link.url for link in each.links + each.spare_links)
            yield PromotedProduct(each.key, each.name, each.code, urls)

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
