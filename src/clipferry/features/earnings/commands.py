"""Changes to what is known of orders and views."""

from pathlib import Path

from clipferry.bus.command import Command
from clipferry.domain.problems import Problem
from clipferry.domain.value import Value


class OrdersImported(Value):
    new: int
    updated: int
    unchanged: int
    outdated: int
    not_counted: int
    problems: list[Problem]


class ImportOrders(Command[OrdersImported]):
    TYPE = "command.earnings.import"

    file: Path


class ForgetOrders(Command[None]):
    TYPE = "command.earnings.forget"


class LoadSampleOrders(Command[None]):
    """In practice mode, invents orders for the uploaded clips. It never replaces imported ones."""

    TYPE = "command.earnings.samples"


class ViewsFetched(Value):
    fetched: int
    problems: list[Problem]
    """Of the channels that gave none."""


class FetchViews(Command[ViewsFetched]):
    TYPE = "command.earnings.fetch_views"
