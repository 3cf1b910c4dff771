"""What a replacement in clips' text means for their products, whose next clips would say the old thing."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from clipferry.domain.clips.product import Product
from clipferry.domain.clips.product_form import ProductForm
from clipferry.domain.problems import Refusal
from clipferry.domain.text.links import tracked
from clipferry.features.watching.stale import ProductFinder
from clipferry.intake.share_text import read_share_text
from clipferry.intake.values import parse_price
from clipferry.store.repositories.tasks import Task

FormChanges = dict[str, str | tuple[str, ...]]

_SHORTEST_CODE = 5
"""Of a link's end that is replaced alone. Fewer letters may be any word's."""


class ProductFix(NamedTuple):
    folder: Path
    name: str
    changes: FormChanges
    undo: FormChanges

    @property
    def summary(self) -> str:
        """Such as `Fan: 199 → 179`."""
        first = next(iter(self.changes))
        old, new = (
            ", ".join(each) if isinstance(each, tuple) else each
            for each in (self.undo[first], self.changes[first])
        )
        return f"{self.name}: {old} → {new or '–'}"


def find_fixes(
    tasks: Iterable[Task],
    replacement: tuple[str, str],
    products: ProductFinder,
    form_of: Callable[[Path], ProductForm],
) -> list[ProductFix]:
    """One for each product of these clips that still has the old link, price or discount code."""
    by_folder: dict[Path, tuple[Product, list[Task]]] = {}
    for task in tasks:
        folder, product = products.of(task)
        if product:
            by_folder.setdefault(folder, (product, []))[1].append(task)
    old, new = map(str.strip, replacement)
    fixes = []
    for folder, (product, clips) in by_folder.items() if old else ():
        with suppress(Refusal):
            form = form_of(folder)
            asked = _links(form, clips, old, new) or _price(product, old, new)
            if old == form.discount_code:
                asked["discount_code"] = new
            if changes := {name: value for name, value in asked.items() if value != getattr(form, name)}:
                undo = {name: getattr(form, name) for name in changes}
                fixes.append(ProductFix(folder, product.title_name, changes, undo))
    return fixes


def _links(form: ProductForm, clips: list[Task], old: str, new: str) -> FormChanges:
    """A link that is replaced by no link is dropped. The old one stays nowhere, not even as a spare."""
    old_links, new_links = ([each.link for each in read_share_text(text)] for text in (old, new))
    renewed: dict[str, str] = {}
    for url in (*form.links, *form.spare_links):
        published = {url, *(tracked(url, clip.recipe.affiliate_id, clip.recipe.sub_id) for clip in clips)}
        if not published.isdisjoint(old_links):
            if published.isdisjoint(new_links):
                renewed[url] = next((link for link in new_links if link not in old_links), "")
        elif len(old) >= _SHORTEST_CODE and url.endswith(f"/{old}") and new.isalnum():
            renewed[url] = url.removesuffix(old) + new
    if not renewed:
        return {}
    for url in form.spare_links:
        if form.links and renewed.get(url) and _was_tracked_in(url, clips):
            # The clips show it in the primary link's place, so that is the link which is replaced.
            renewed[form.links[0]] = renewed[url]
    links = tuple(dict.fromkeys(filter(None, (renewed.get(url, url) for url in form.links))))
    spare = tuple(url for url in form.spares_beside(links) if url not in renewed and url not in links)
    texts = {name: getattr(form, name) for name in ("short_description", "long_description")}
    return {"links": links, "spare_links": spare} | {
        name: text.replace(old, new) for name, text in texts.items()
    }


def _was_tracked_in(url: str, clips: list[Task]) -> bool:
    recipes = (clip.recipe for clip in clips)
    return any(
        tracked(url, each.affiliate_id, each.sub_id) == each.values.get("shopee_link") for each in recipes
    )


def _price(product: Product, old: str, new: str) -> FormChanges:
    """Either text may name the currency, or stand among the same words: `แค่ 199 บาท` for `แค่ 179 บาท`."""
    price = product.price
    if price is None:
        return {}
    with suppress(ValueError):
        if parse_price(old) == price:
            return {"price": str(parse_price(new))}
    for shown in (price.published("th"), price.published("en"), str(price)):
        before, found, after = old.partition(shown)
        is_whole = not (before[-1:].isdigit() or after[:1].isdigit())
        if found and is_whole and new.startswith(before) and new.endswith(after):
            with suppress(ValueError):
                return {"price": str(parse_price(new.removeprefix(before).removesuffix(after)))}
    return {}
