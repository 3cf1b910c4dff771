"""Changes to what is known of orders and views."""

from pathlib import Path

from clipferry.bus.command import Command


class ImportOrders(Command):
    """Answers with how many orders were `new`, `updated`, `unchanged` and `outdated`, and `problems`."""

    TYPE = "command.earnings.import"

    file: Path


class ForgetOrders(Command):
    TYPE = "command.earnings.forget"


class FetchViews(Command):
    """Answers with the number of clips `fetched`, and the `problems` of channels that gave none."""

    TYPE = "command.earnings.fetch_views"
