"""Keeps the newest account of each order, so that reports may overlap and come in any order."""

from pathlib import Path

from clipferry.features.earnings.commands import OrdersImported
from clipferry.features.earnings.conversion_report import read_conversion_report
from clipferry.features.earnings.orders import Order
from clipferry.features.earnings.repository import Orders
from clipferry.store.database import Database


def import_orders(database: Database, file: Path) -> OrdersImported:
    orders, problems = read_conversion_report(file)
    with database.write() as tx:
        # Invented orders must never be added to real ones.
        if orders and tx.using(Orders).are_samples():
            tx.using(Orders).forget_all()
        known = tx.using(Orders).among([order.id for order in orders])
        tx.using(Orders).replace([o for o in orders if o.id not in known or o.supersedes(known[o.id])])
    effects = [_effect(order, known.get(order.id)) for order in orders]
    counts = {effect: effects.count(effect) for effect in ("new", "updated", "unchanged", "outdated")}
    counts["not_counted"] = sum(not order.earns for order in orders)
    return OrdersImported(**counts, problems=problems)


def _effect(order: Order, known: Order | None) -> str:
    if known is None:
        return "new"
    if order.outcome == known.outcome:
        return "unchanged"
    return "updated" if order.supersedes(known) else "outdated"
