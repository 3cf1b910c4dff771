"""Whether a clip's text still says what is true of its product."""

import hashlib
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.clips.product import Product
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.queue.tasks import CAN_PAUSE, Status

_OFFER = ("discount", "discount_code")
_COMPARED = ("product_name", "short_name", "price", *_OFFER, "discount_ends", "shopee_link", "other_links")


class Difference(NamedTuple):
    variable: str
    old: str
    new: str


class Outdated(NamedTuple):
    recipe: Recipe
    """With the product's current values."""
    differences: tuple[Difference, ...]
    ended_at: datetime | None
    """Set where the clip offers a discount that is over."""

    @property
    def signature(self) -> str:
        return hashlib.sha256(repr([tuple(each) for each in self.differences]).encode()).hexdigest()


class StaleClip(NamedTuple):
    task_id: str
    title: str
    status: Status
    is_scheduled: bool
    """It is on YouTube, which will still publish it."""
    outdated: Outdated

    @property
    def is_on_youtube(self) -> bool:
        return self.status is Status.COMPLETED

    @property
    def can_pause(self) -> bool:
        return self.status in CAN_PAUSE


class StaleProduct(NamedTuple):
    name: str
    folder: Path
    clips: tuple[StaleClip, ...]


def outdated(
    recipe: Recipe, metadata: Metadata, queued_at: datetime, product: Product | None, now: datetime
) -> Outdated | None:
    """Only a value that the text shows counts. A discount ends even if its product cannot be found."""
    written_for = metadata.publish_at or queued_at
    seen_at = max(now, written_for)
    fresh = recipe.with_product(product, seen_at) if product else recipe
    ended_at = fresh.discount_ends if fresh.discount_ends and fresh.discount_ends <= seen_at else None
    if ended_at:
        fresh = fresh.model_copy(update={"values": fresh.values | dict.fromkeys(_OFFER, "")})
    if fresh == recipe:
        return None
    recipe = recipe.with_variables()
    fresh = fresh.model_copy(update={"title": recipe.title, "description": recipe.description})
    old, new = (each.values_at(written_for, metadata.language) for each in (recipe, fresh))
    changes = (Difference(name, old.get(name, ""), new.get(name, "")) for name in _COMPARED)
    shown = _news([each for each in changes if each.old != each.new and recipe.uses(each.variable)], product)
    if not shown:
        return None
    return Outdated(fresh, shown, ended_at if any(each.variable in _OFFER for each in shown) else None)


def _news(differences: list[Difference], product: Product | None) -> tuple[Difference, ...]:
    """A short name that only follows the name is no news, nor is a rounded price in other words."""
    name = [(each.old, each.new) for each in differences if each.variable == "product_name"]
    price = product.price.as_written if product and product.price else None
    return tuple(
        each
        for each in differences
        if not (each.variable == "short_name" and (each.old, each.new) in name)
        and (each.variable, each.old) != ("price", price)
    )
