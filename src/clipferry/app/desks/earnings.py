"""Shopee's orders beside YouTube's views. The handlers load on first use, to keep each start quick."""

from contextlib import closing

from clipferry.app.desks import Services
from clipferry.app.expiry import forget_expired_views
from clipferry.domain.earnings import Earnings, Promoted
from clipferry.domain.schedule import Schedule
from clipferry.messages.earnings import FetchViews, ForgetOrders, ImportOrders
from clipferry.messages.responses import Result
from clipferry.store.earnings import Orders, PostedClips
from clipferry.store.templates import Templates


class EarningsDesk:
    def __init__(self, services: Services) -> None:
        self._context = services.context
        self._database = services.context.database
        services.router.on_own_thread(ImportOrders, self._import)
        services.router.on_own_thread(FetchViews, self._fetch_views)
        services.router.in_transaction(ForgetOrders, lambda tx, _: tx.using(Orders).forget_all())

    def summary(self) -> Earnings:
        forget_expired_views(self._database)
        with self._database.read() as tx:
            orders = tx.using(Orders).all()
            clips = tx.using(PostedClips).all(tx.using(Templates).library())
        return Earnings(orders, clips, self._products() if orders else [], self._context.settings().zone)

    def stamp(self) -> object:
        with self._database.read() as tx:
            return tx.using(Orders).stamp()

    def best_schedule(self) -> Schedule | None:
        with self._database.read() as tx:
            orders = tx.using(Orders).all()
        return Earnings(orders, [], [], self._context.settings().zone).best_schedule

    def _products(self) -> list[Promoted]:
        from clipferry.features.products.library import known_listings, read_products

        found = filter(None, (known.product for known in read_products(known_listings(self._database))))
        return [
            Promoted(
                each.key, each.name, each.code, tuple(link.url for link in each.links + each.spare_links)
            )
            for each in found
        ]

    def _import(self, command: ImportOrders) -> Result:
        from clipferry.features.earnings.importing import import_orders

        return import_orders(self._database, command.file)

    def _fetch_views(self, _command: FetchViews) -> Result:
        from clipferry.features.earnings.views import fetch_views

        with closing(self._context.new_wire()) as wire:
            return fetch_views(self._database, lambda channel_id: self._context.line(channel_id, wire))
