"""Shopee's orders beside YouTube's views."""

from contextlib import closing

from clipferry.domain.scheduling.schedule import Schedule
from clipferry.features.earnings.commands import FetchViews, ForgetOrders, ImportOrders, ViewsFetched
from clipferry.features.earnings.fetch_views import fetch_views
from clipferry.features.earnings.importing import import_orders
from clipferry.features.earnings.model import Earnings, PromotedProduct
from clipferry.features.earnings.repository import LinkedClips, Orders
from clipferry.features.earnings.view_expiry import HourlyViewExpiry, forget_expired_views
from clipferry.features.products.service import ProductsService
from clipferry.features.services import Service, Services
from clipferry.features.templates.service import Templates


class EarningsService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services.context.periodic_tasks.append(HourlyViewExpiry(self._database).run)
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

    def best_schedule(self) -> Schedule | None:
        with self._database.read() as tx:
            orders = tx.using(Orders).all()
        return Earnings(orders, [], [], self._context.settings().zone).best_schedule

    def _products(self) -> list[PromotedProduct]:
        found = filter(None, (known.product for known in self._services.get(ProductsService).all()))
        return [
            PromotedProduct(
                each.key, each.name, each.code, tuple(link.url for link in each.links + each.spare_links)
            )
            for each in found
        ]

    def _fetch_views(self, _command: FetchViews) -> ViewsFetched:
        youtube = self._services.youtube()
        with closing(youtube.new_transport()) as transport:
            return fetch_views(self._database, lambda channel_id: youtube.client(channel_id, transport))
