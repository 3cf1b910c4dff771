"""Makes or finds a product for each pasted link."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from clipferry.domain.clips.product_form import PastedProduct
from clipferry.domain.problems import Problem, Refusal, plans
from clipferry.domain.text.links import is_plain, link_problem, product_ids
from clipferry.features.products.commands import ImportedProduct, LinksImported
from clipferry.features.products.config_draft import ConfigDraft
from clipferry.features.products.form_validation import tidied
from clipferry.features.products.importing import ProductIndex, apply_offer
from clipferry.features.products.problems import (
    FORM_WITHOUT_NAME,
    PASTED_FOLDER_BROKEN,
    PASTED_WITHOUT_NAME,
    PRICE_ROUNDED,
)
from clipferry.features.products.writing import NewFolders
from clipferry.intake.config_file import CONFIG_NAMES
from clipferry.intake.folders import FolderListing, walk
from clipferry.intake.link_export import ExportedProduct, canonical_price
from clipferry.intake.values import one_line, parse_price


def add_pasted(
    pasted: Sequence[PastedProduct], into: Path, elsewhere: Iterable[FolderListing], affiliate_id: str
) -> LinksImported:
    """A product that is in `into` or `elsewhere` already keeps its names. Bad input makes nothing."""
    offers = [_offer(each) for each in pasted]
    new_folders, index = NewFolders(into), ProductIndex([*walk(into, set()), *elsewhere], offers)
    done: dict[Path, ImportedProduct] = {}
    problems: list[Problem] = []
    repeats = 0
    for each, offer in zip(pasted, offers, strict=True):
        try:
            if (draft := index.find(offer)) and draft.path in done:
                repeats += 1
                continue
            if draft:
                done[draft.path] = apply_offer(offer.model_copy(update={"name": ""}), draft)
            elif broken := index.broken_folder(offer):
                raise Refusal(PASTED_FOLDER_BROKEN(link=each.link, folder=broken))
            else:
                if not offer.name:
                    offer = offer.model_copy(update={"name": _link_label(offer)})
                    problems.append(PASTED_WITHOUT_NAME(link=each.link, name=offer.name))
                draft = ConfigDraft(new_folders.make(each.short_name or offer.name) / CONFIG_NAMES[0])
                # Two products of one name must not share their numbers, wherever their folders are.
                code = _link_label(offer) if offer.offer_link and index.has_name(offer.name) else ""
                done[draft.path] = apply_offer(offer, draft, one_line(each.short_name), code)
            index.add(draft)
            form = draft.form
            problems += _warnings(form.price, next(iter(form.links), ""), affiliate_id)
        except Refusal as refusal:
            problems.append(refusal.problem)
    return LinksImported(products=list(done.values()), repeats=repeats, problems=problems)


def review(pasted: PastedProduct, affiliate_id: str) -> list[Problem]:
    """What stops this product from being made, or else what the seller should know of it."""
    try:
        offer = _offer(pasted)
    except Refusal as refusal:
        return [refusal.problem]
    return _warnings(offer.price, offer.offer_link or offer.product_link, affiliate_id)


def _offer(pasted: PastedProduct) -> ExportedProduct:
    tidy = tidied({"price": pasted.price, "links": (pasted.link,)})
    name, link = one_line(pasted.name), next(iter(tidy["links"]), "")
    if not (name or link):
        raise Refusal(FORM_WITHOUT_NAME())
    ids = product_ids(link)
    return ExportedProduct(
        item_id=ids[1] if ids else "",
        name=name,
        price=canonical_price(tidy["price"]),
        offer_link="" if is_plain(link) else link,
        product_link=link if is_plain(link) else "",
    )


def _warnings(price: str, link: str, affiliate_id: str) -> list[Problem]:
    found = [link_problem(link, affiliate_id) if link else plans.NO_LINK()]
    with suppress(ValueError):
        if about := parse_price(price).rounded_to:
            found.append(PRICE_ROUNDED(value=price, price=about))
    return [problem for problem in found if problem]


def _link_label(offer: ExportedProduct) -> str:
    address = urlsplit(offer.offer_link)
    return f"Shopee {offer.item_id or address.path.rstrip('/').rpartition('/')[2][:40] or address.hostname}"
