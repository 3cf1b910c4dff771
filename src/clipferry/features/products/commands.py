"""Commands about product folders. A docstring names the keys of the result."""

from pathlib import Path
from typing import Literal

from clipferry.bus.command import Command
from clipferry.domain.clips.product_form import ProductForm
from clipferry.features.products.model import StudioStep

Place = Literal["products", "inbox"]
"""Where new products are made, and where loose clips arrive."""


class SaveProduct(Command):
    """Changes only the fields named, in the file as it is now. `problem`: what still stops the folder."""

    TYPE = "command.product.save"

    folder: Path
    changes: dict[str, str | tuple[str, ...]]


class CreateProduct(Command):
    """`folder`."""

    TYPE = "command.product.create"

    into: Path
    form: ProductForm


class ImportLinks(Command):
    """`products` (each with `folder`, `product`, `outcome`, `kept`), `repeats` (a count), and `problems`."""

    TYPE = "command.product.import"

    file: Path
    into: Path


class AddProducts(Command):
    """Puts the products in and below a folder on the list. `found`: a count."""

    TYPE = "command.product.add"

    folder: Path


class ForgetProduct(Command):
    """Takes it off the list and the page of links. Its files stay."""

    TYPE = "command.product.forget"

    folder: Path


class ChoosePlace(Command):
    TYPE = "command.product.place"

    place: Place
    folder: Path


class CopyClip(Command):
    """`file` (the copy), and `was_there`."""

    TYPE = "command.product.copy_clip"

    clip: Path
    folder: Path


class ExportLinkPage(Command):
    """`file`, `links` (each with `number`, `product`, `link`), and `left_out` (folders)."""

    TYPE = "command.product.page"

    file: Path


class TickStudioStep(Command):
    TYPE = "command.product.tick"

    video_id: str
    step: StudioStep
    is_done: bool
