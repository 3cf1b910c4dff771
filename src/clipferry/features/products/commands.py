"""Commands about product folders."""

from pathlib import Path
from typing import Literal, get_args

from clipferry.bus.command import Command
from clipferry.domain.clips.product_form import PastedProduct, ProductForm
from clipferry.domain.problems import Problem
from clipferry.domain.value import Value
from clipferry.features.products.model import StudioStep

Place = Literal["products", "inbox"]
"""Where new products are made, and where loose clips arrive."""
ImportOutcome = Literal["created", "updated", "unchanged"]


class ProductSaved(Value):
    problem: Problem | None
    """What still stops the folder."""


class SaveProduct(Command[ProductSaved]):
    """Changes only the fields named, in the file as it is now."""

    TYPE = "command.product.save"

    folder: Path
    changes: dict[str, str | tuple[str, ...]]


class ProductCreated(Value):
    folder: Path


class CreateProduct(Command[ProductCreated]):
    TYPE = "command.product.create"

    into: Path
    form: ProductForm


class ImportedProduct(Value):
    folder: Path
    product: str
    outcome: ImportOutcome
    kept: list[str]
    """The fields where the seller's own value stays."""


class LinksImported(Value):
    products: list[ImportedProduct]
    repeats: int
    problems: list[Problem]

    @property
    def outcomes(self) -> dict[str, int]:
        outcomes = [product.outcome for product in self.products]
        return {outcome: outcomes.count(outcome) for outcome in get_args(ImportOutcome)}


class ImportLinks(Command[LinksImported]):
    TYPE = "command.product.import"

    file: Path
    into: Path


class AddPastedProducts(Command[LinksImported]):
    """Makes or finds a product for each."""

    TYPE = "command.product.paste"

    into: Path
    products: tuple[PastedProduct, ...]
    searches_library: bool = False
    """Whether a known product is found outside `into` too."""


class ProductsAdded(Value):
    found: int


class AddProducts(Command[ProductsAdded]):
    """Puts the products in and below a folder on the list."""

    TYPE = "command.product.add"

    folder: Path


class ForgetProduct(Command[None]):
    """Takes it off the list and the page of links. Its files stay."""

    TYPE = "command.product.forget"

    folder: Path


class ChoosePlace(Command[None]):
    TYPE = "command.product.place"

    place: Place
    folder: Path


class ClipCopied(Value):
    file: Path
    was_there: bool


class CopyClip(Command[ClipCopied]):
    TYPE = "command.product.copy_clip"

    clip: Path
    folder: Path


class AssignedClip(Value):
    file: Path
    """As it was named."""
    outcome: Literal["assigned", "moved", "unassigned", "unchanged"]
    clip: Path | None
    """Its file in the product."""
    left: list[Path]
    """The files that were its clips in other products."""
    tasks: list[str]
    """Those that were given the product's text, or cancelled."""


class ClipsAssigned(Value):
    clips: list[AssignedClip]
    """Without those that were refused."""
    problems: list[Problem]


class AssignClips(Command[ClipsAssigned]):
    """Makes videos the clips of this product and of no other. The originals stay as they are."""

    TYPE = "command.product.assign"

    videos: tuple[Path, ...]
    folder: Path


class UnassignClips(Command[ClipsAssigned]):
    TYPE = "command.product.unassign"

    videos: tuple[Path, ...]


class TickStudioStep(Command[None]):
    TYPE = "command.product.tick"

    video_id: str
    step: StudioStep
    is_done: bool
    more_video_ids: tuple[str, ...] = ()


class SetStudioAbility(Command[None]):
    """Whether a channel has what a step needs, which no call tells."""

    TYPE = "command.product.studio_ability"

    channel_id: str
    step: StudioStep
    is_possible: bool
