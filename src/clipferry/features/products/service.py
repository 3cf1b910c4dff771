"""Product folders, their clips and their links."""

import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import platformdirs

from clipferry.domain.channel import find_channel
from clipferry.domain.clips.portable_product import PortableProduct
from clipferry.domain.clips.product_form import KnownProduct, ProductForm
from clipferry.domain.problems import Problem, Refusal
from clipferry.features.products import commands
from clipferry.features.products.assignment import Assignment, products_holding, require_product
from clipferry.features.products.clip_copies import copy_clip
from clipferry.features.products.clip_owners import ClipOwners, read_clips_to_sort, videos_to_sort
from clipferry.features.products.editing import change_product, create_product, read_form, remaining_fault
from clipferry.features.products.folder_names import folder_name
from clipferry.features.products.importing import import_links
from clipferry.features.products.library import (
    intended_channels,
    known_listings,
    products_below,
    read_products,
)
from clipferry.features.products.model import ClipToSort, StudioClip
from clipferry.features.products.pasting import add_pasted
from clipferry.features.products.portable import pack, unpack
from clipferry.features.products.problems import NO_PRODUCTS_THERE
from clipferry.features.products.repository import ProductFolders, StudioTicks
from clipferry.features.products.writing import writing_in
from clipferry.features.queueing.service import QueueingService
from clipferry.features.services import Service, Services
from clipferry.features.templates.service import Templates
from clipferry.store.repositories.link_numbers import LinkNumbers
from clipferry.store.transaction import Transaction

__all__ = ["ProductFolders", "ProductsService", "folder_name", "writing_in"]

_PLACE_KEY = "place:"


class ProductsService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._writing_config = threading.Lock()
        self._copying = threading.Lock()
        stored, slow = services.router.in_transaction, services.router.on_own_thread
        slow(commands.SaveProduct, self._save)
        slow(commands.CreateProduct, self._create)
        slow(commands.ImportLinks, self._import)
        slow(commands.AddPastedProducts, self._add_pasted)
        slow(commands.AddProducts, self._add)
        slow(commands.CopyClip, self._copy)
        slow(commands.AssignClips, self._assign)
        slow(commands.UnassignClips, self._unassign)
        stored(commands.ForgetProduct, lambda tx, forget: tx.using(ProductFolders).forget(forget.folder))
        stored(commands.ChoosePlace, lambda tx, chosen: _choose(tx, chosen.place, chosen.folder))
        stored(commands.TickStudioStep, _tick)
        stored(commands.SetStudioAbility, _set_ability)

    def folders(self) -> list[Path]:
        """The product folders that were imported, made, added or queued, and can be reached now."""
        return [listing.folder for listing in known_listings(self._database)]

    def all(self) -> list[KnownProduct]:
        return read_products(known_listings(self._database))

    def form(self, folder: Path) -> tuple[ProductForm, Problem | None]:
        return read_form(folder)

    def products_place(self) -> Path:
        """Where new products are made."""
        home = self._services.home
        usual = (
            home.folder / "products" if home.practice else platformdirs.user_documents_path() / "Clipferry"
        )
        return self._place("products") or usual

    def clips_to_sort(
        self, paths: Sequence[Path], counted: Callable[[int], object] = lambda _count: None
    ) -> tuple[list[ClipToSort], list[Problem]]:
        """Of these videos and folders. With none, of the folder where the seller's clips last arrived."""
        videos = videos_to_sort(paths or list(filter(None, [self._place("inbox")])))
        owners = ClipOwners([*known_listings(self._database), *products_holding(videos)])
        return read_clips_to_sort(videos, owners, counted)

    def portable(self) -> list[PortableProduct]:
        """Every product, packed for another computer."""
        return list(map(pack, known_listings(self._database)))

    def unpack(self, products: Sequence[PortableProduct], into: Path) -> dict[str, Path]:
        """Makes a folder for each, and returns them by their old paths."""
        with self._writing_config:
            return unpack(products, into) if products else {}

    def adopt(self, folders: Sequence[Path]) -> None:
        """Puts these on the list, in place of any folder of the same product that has no clips."""
        self._remember(folders)
        known, adopted = self.all(), set(folders)
        keys = {each.product.key for each in known if each.product and each.folder in adopted}
        with self._database.write() as tx:
            for each in known:
                if each.product and each.product.key in keys and not (each.videos or each.folder in adopted):
                    tx.using(ProductFolders).forget(each.folder)

    def affiliate_id(self) -> str:
        """That of the channel where new clips go, else the one in the settings."""
        settings = self._services.settings.current()
        with self._database.read() as tx:
            channels, own = tx.accounts.all(), tx.using(Templates).affiliate_ids()
        usual = find_channel(channels, settings.defaults.channel)
        return own.get(usual.id if usual else "") or settings.shopee.affiliate_id

    def link_numbers(self) -> dict[str, int]:
        """By product key."""
        with self._database.read() as tx:
            return tx.using(LinkNumbers).all()

    def shorts(self) -> list[StudioClip]:
        with self._database.read() as tx:
            return tx.using(StudioTicks).shorts()

    def studio_url(self, video_id: str) -> str:
        addresses = self._services.addresses
        real = f"https://studio.youtube.com/video/{video_id}/edit"
        return addresses.video(video_id) if addresses.is_practice else real

    def _place(self, place: commands.Place) -> Path | None:
        with self._database.read() as tx:
            return Path(chosen) if (chosen := tx.state.get(_PLACE_KEY + place)) else None

    def _remember(self, folders: Iterable[Path], made_in: Path | None = None) -> None:
        usual = self._services.settings.current().defaults.channel
        meant_for = intended_channels(self._database, folders, usual)
        with self._database.write() as tx:
            tx.using(ProductFolders).remember(meant_for)
            if made_in:
                _choose(tx, "products", made_in)

    def _save(self, command: commands.SaveProduct) -> commands.ProductSaved:
        with self._writing_config:
            change_product(command.folder, command.changes)
        self._remember([command.folder])
        return commands.ProductSaved(problem=remaining_fault(command.folder))

    def _create(self, command: commands.CreateProduct) -> commands.ProductCreated:
        with self._writing_config:
            folder = create_product(command.into, command.form)
        self._remember([folder], command.into)
        return commands.ProductCreated(folder=folder)

    def _import(self, command: commands.ImportLinks) -> commands.LinksImported:
        with self._writing_config:
            result = import_links(command.file, command.into)
        self._remember((product.folder for product in result.products), command.into)
        return result

    def _add_pasted(self, command: commands.AddPastedProducts) -> commands.LinksImported:
        with self._writing_config:
            elsewhere = known_listings(self._database) if command.searches_library else []
            result = add_pasted(command.products, command.into, elsewhere, self.affiliate_id())
        self._remember((product.folder for product in result.products), command.into)
        return result

    def _add(self, command: commands.AddProducts) -> commands.ProductsAdded:
        if not (found := products_below(command.folder)):
            raise Refusal(NO_PRODUCTS_THERE(folder=command.folder.name))
        self._remember(found)
        return commands.ProductsAdded(found=len(found))

    def _copy(self, command: commands.CopyClip) -> commands.ClipCopied:
        with self._copying:
            copy, was_there = copy_clip(command.clip, command.folder)
        return commands.ClipCopied(file=copy, was_there=was_there)

    def _assign(self, command: commands.AssignClips) -> commands.ClipsAssigned:
        require_product(command.folder)
        self._remember([command.folder])
        with self._copying:
            return self._assignment(command.videos).assign(command.videos, command.folder)

    def _unassign(self, command: commands.UnassignClips) -> commands.ClipsAssigned:
        with self._copying:
            return self._assignment(command.videos).unassign(command.videos)

    def _assignment(self, videos: Sequence[Path]) -> Assignment:
        products = [*known_listings(self._database), *products_holding(videos)]
        return Assignment(products, self._services.get(QueueingService), self._writing_config)


def _choose(tx: Transaction, place: commands.Place, folder: Path) -> None:
    tx.state.put(_PLACE_KEY + place, str(folder))


def _tick(tx: Transaction, tick: commands.TickStudioStep) -> None:
    tx.using(StudioTicks).tick((tick.video_id, *tick.more_video_ids), tick.step, is_done=tick.is_done)


def _set_ability(tx: Transaction, said: commands.SetStudioAbility) -> None:
    tx.using(StudioTicks).set_possible(said.channel_id, said.step, is_possible=said.is_possible)
