"""Makes or updates product folders from a link export.

A config file remembers what the last import gave it. A value that differs from that is the seller's own.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from clipferry.domain.clips.product_form import ProductForm
from clipferry.domain.problems import Problem, Refusal
from clipferry.domain.text.links import product_ids
from clipferry.features.products.commands import ImportedProduct, ImportOutcome, LinksImported
from clipferry.features.products.config_draft import ConfigDraft
from clipferry.features.products.folder_names import folded, folder_name
from clipferry.features.products.problems import ROW_FOLDER_BROKEN
from clipferry.features.products.writing import NewFolders, save
from clipferry.intake.commission_rate import LAST_IMPORT
from clipferry.intake.config_file import CONFIG_NAMES, MAX_CONFIG_BYTES
from clipferry.intake.folders import FolderListing, printable, walk
from clipferry.intake.link_export import ExportedProduct, read_link_export
from clipferry.intake.values import parse_price


def import_links(file: Path, into: Path) -> LinksImported:
    rows = list(read_link_export(file))
    new_folders = NewFolders(into)
    index = ProductIndex(walk(into, set()), (offer for _, offer, _ in rows if offer))
    done: dict[Path, ImportedProduct] = {}
    problems: list[Problem] = []
    repeats = 0
    for number, offer, found in rows:
        problems += found
        if offer is None:
            continue
        try:
            if (draft := index.find(offer)) and draft.path in done:
                repeats += 1
                continue
            if draft is None and (broken := index.broken_folder(offer)):
                raise Refusal(ROW_FOLDER_BROKEN(row=number, file=file.name, folder=broken))
            draft = draft or ConfigDraft(new_folders.make(offer.name) / CONFIG_NAMES[0])
            done[draft.path] = apply_offer(offer, draft)
            if draft.is_product:
                index.add(draft)
            else:
                index.add_new(draft, offer)
        except Refusal as refusal:
            problems.append(refusal.problem)
    return LinksImported(products=list(done.values()), repeats=repeats, problems=problems)


def apply_offer(
    offer: ExportedProduct, draft: ConfigDraft, short_name: str = "", code: str = ""
) -> ImportedProduct:
    """Writes the offer into a product, or into a new folder, which also takes the short name and the code."""
    before, last = draft.form, _last_import(draft)
    if before.price and _rounds_to(before.price, offer.price):
        offer = offer.model_copy(update={"price": ""})
    # What this export leaves blank is still known from the last.
    offer = last.model_copy(update={name: value for name, value in offer if value})
    changes, kept = _merge(before, last, offer)
    if not draft.is_product:
        is_namesake = draft.path.parent.name != folder_name(short_name or offer.name)
        changes["short_name"] = short_name
        changes["code"] = offer.item_id or code or (draft.path.parent.name if is_namesake else "")
    elif changes.get("name", before.name) != before.name and not before.code:
        changes["code"] = before.name
    wanted = before.model_copy(update=changes)
    draft.change(wanted.changes_since(before))
    # Only a file that said something already can read otherwise than it was changed.
    after = draft.form if draft.is_product else wanted
    if offer != last or after != before:
        draft.document[LAST_IMPORT] = offer.model_dump()
        save(draft)
    outcome: ImportOutcome = (
        "created" if not draft.is_product else "updated" if after != before else "unchanged"
    )
    return ImportedProduct(
        folder=printable(draft.path.parent), product=after.name, outcome=outcome, kept=kept
    )


def _merge(
    form: ProductForm, last: ExportedProduct, offer: ExportedProduct
) -> tuple[dict[str, Any], list[str]]:
    """The changes to make, and the fields where the seller's own value stays."""
    changes: dict[str, Any] = {}
    kept = []
    if form.name == last.name:
        changes["name"] = offer.name
    elif offer.name and form.name != offer.name:
        kept.append("name")
    if _is_same_price(form.price, last.price):
        changes["price"] = offer.price
    elif not _is_same_price(form.price, offer.price):
        kept.append("price")
    if (form.links, form.spare_links) == _links_of(last):
        changes["links"], changes["spare_links"] = _links_of(offer)
        return changes, kept
    pairs = ((last.offer_link, offer.offer_link), (last.product_link, offer.product_link))
    renewed = {old: new for old, new in pairs if old}
    changes["links"] = tuple(renewed.get(url, url) for url in form.links)
    spare = [renewed.get(url, url) for url in form.spare_links] + [
        new for old, new in pairs if new and not old
    ]
    changes["spare_links"] = tuple(dict.fromkeys(url for url in spare if url not in changes["links"]))
    return changes, kept + ([] if changes["links"][:1] == _links_of(offer)[0] else ["link"])


def _links_of(offer: ExportedProduct) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The plain link is only kept: printed beside the offer's, it would take buyers away from that."""
    links = tuple(dict.fromkeys(filter(None, (offer.offer_link, offer.product_link))))
    return links[:1], links[1:]


def _is_same_price(one: str, other: str) -> bool:
    with suppress(ValueError):
        return one == other or parse_price(one) == parse_price(other)
    return False


def _rounds_to(exact: str, rounded: str) -> bool:
    """`1.3พัน` says nothing new of a price of 1,290."""
    with suppress(ValueError):
        known, offered = parse_price(exact), parse_price(rounded)
        is_near = abs(known.amount - offered.amount) <= 5 * 10 ** (offered.amount.adjusted() - 2)
        return is_near and not known.as_written and offered.rounded_to is not None
    return False


def _last_import(draft: ConfigDraft) -> ExportedProduct:
    if stored := draft.document.get(LAST_IMPORT):
        with suppress(ValueError):
            return ExportedProduct.model_validate(stored)
    return ExportedProduct()


@dataclass(frozen=True)
class _Known:
    draft: ConfigDraft
    item_id: str


class ProductIndex:
    """The products that exist already, found by what is in their files and never by their paths."""

    def __init__(self, listings: Iterable[FolderListing], offers: Iterable[ExportedProduct]) -> None:
        self._items_named: dict[str, set[str]] = defaultdict(set)
        for offer in offers:
            self._items_named[folded(offer.name)].add(offer.item_id or offer.offer_link or offer.product_link)
        self._by_id: dict[str, ConfigDraft] = {}
        self._by_link: dict[str, _Known] = {}
        self._by_name: dict[str, list[ConfigDraft]] = {}
        self._broken: dict[str, bytes] = {}
        self._names: set[str] = set()
        for listing in listings:
            draft = ConfigDraft.open(listing)
            if draft.fault:
                self._keep_broken(draft.path)
            elif draft.is_product:
                self.add(draft)

    def add(self, draft: ConfigDraft) -> None:
        self._add(draft, draft.form, _last_import(draft))

    def add_new(self, draft: ConfigDraft, offer: ExportedProduct) -> None:
        """One that holds nothing but this offer."""
        self._add(draft, ProductForm(name=offer.name), offer)

    def _add(self, draft: ConfigDraft, form: ProductForm, last: ExportedProduct) -> None:
        links = {*form.links[:1], *form.spare_links, last.offer_link, last.product_link} - {""}
        ids = (
            [last.item_id] if last.item_id else [*_item_ids(links), form.code if form.code.isdigit() else ""]
        )
        self._names.add(folded(form.name))
        known = _Known(draft, next(filter(None, ids), ""))
        for item_id in filter(None, ids):
            self._by_id.setdefault(item_id, draft)
        for link in links:
            self._by_link.setdefault(link, known)
        # A link or an id says which item it is, and many shops sell under one name.
        if not (links or known.item_id):
            self._by_name.setdefault(folded(form.name), []).append(draft)

    def find(self, offer: ExportedProduct) -> ConfigDraft | None:
        if offer.item_id in self._by_id:
            return self._by_id[offer.item_id]
        linked = self._by_link.get(offer.offer_link or offer.product_link)
        if linked and not (linked.item_id and offer.item_id):
            return linked.draft
        name = folded(offer.name)
        namesakes = self._by_name.get(name, [])
        if len(namesakes) == len(self._items_named[name]) == 1:
            return namesakes.pop()
        return None

    def has_name(self, name: str) -> bool:
        return folded(name) in self._names

    def broken_folder(self, offer: ExportedProduct) -> str | None:
        """A product whose file is broken must not be made a second time."""
        marks = [mark.encode() for mark in (offer.item_id, offer.offer_link) if mark]
        for folder, content in self._broken.items():
            if folded(folder) == folded(folder_name(offer.name)) or any(mark in content for mark in marks):
                return folder
        return None

    def _keep_broken(self, path: Path) -> None:
        folder = printable(path.parent).name
        self._broken[folder] = b""
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= MAX_CONFIG_BYTES:
                self._broken[folder] = path.read_bytes().replace(b"\0", b"")


def _item_ids(links: set[str]) -> Iterator[str]:
    for link in sorted(links):
        with suppress(ValueError):
            if ids := product_ids(link):
                yield ids[1]
