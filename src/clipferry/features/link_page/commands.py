"""Commands about the page of links."""

from pathlib import Path

from clipferry.bus.command import Command
from clipferry.domain.problems import Problem
from clipferry.domain.value import Value


class NumberedLink(Value):
    number: int
    product: str
    link: str


class LinkPageExported(Value):
    file: Path
    links: list[NumberedLink]
    left_out: list[Path]
    problems: list[Problem]
    """Warnings about products that are on the page."""


class ExportLinkPage(Command[LinkPageExported]):
    """Saves every product's link as one file, with no pictures."""

    TYPE = "command.product.page"

    file: Path


class SaveLinkPageFolder(Command[LinkPageExported]):
    """Saves a channel's page with its pictures, ready for a static host."""

    TYPE = "command.link_page.save"

    channel_id: str
    """Empty while no channel is connected."""
    folder: Path


class DescribeLinkPage(Command[None]):
    """None leaves a value as it is, and an empty one clears it."""

    TYPE = "command.link_page.describe"

    channel_id: str
    title: str | None = None
    address: str | None = None
