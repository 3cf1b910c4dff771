"""The product folders that Clipferry knows, read as they are now."""

from collections.abc import Iterable
from pathlib import Path

from clipferry.domain.channel import find_channel
from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.problems import Refusal
from clipferry.features.products.repository import ProductFolders
from clipferry.gui_yield import yielding
from clipferry.intake.config_file import config_candidates, find_config
from clipferry.intake.folders import FolderListing, list_folder, natural_order, printable, real_path, walk
from clipferry.store.database import Database


def known_listings(database: Database) -> list[FolderListing]:
    """Each folder once. One that is gone may have been renamed, so its neighbours are looked at too."""
    with database.read() as tx:
        known, forgotten = tx.using(ProductFolders).known(), tx.using(ProductFolders).forgotten()
    listings = [list_folder(folder) for folder in yielding(known - forgotten)]
    for parent in {listing.folder.parent for listing in listings if not listing.is_readable}:
        listings += [list_folder(other) for other in list_folder(parent).subfolders if other not in known]
    distinct: dict[Path, FolderListing] = {}
    hidden = set(map(real_path, forgotten))
    for listing in sorted(filter(_may_be_product, listings), key=lambda each: natural_order(each.folder)):
        distinct.setdefault(real_path(listing.folder), listing)
    return [listing for real, listing in distinct.items() if real not in hidden]


def intended_channels(
    database: Database, folders: Iterable[Path], usual: str | None
) -> dict[Path, str | None]:
    """In a team, the channel where each product's clips would go. It decides who else sees the product."""
    if not database.machine:
        return dict.fromkeys(folders)
    with database.read() as tx:
        channels = tx.accounts.all()

    def channel_of(folder: Path) -> str | None:
        known = read_product(list_folder(folder))
        named = (known and known.product and known.product.options.channel) or usual
        channel = find_channel(channels, named)
        return channel.id if channel else None

    return {folder: channel_of(folder) for folder in folders}


def read_products(listings: Iterable[FolderListing]) -> list[KnownProduct]:
    return [known for listing in yielding(listings) if (known := read_product(listing))]


def read_product(listing: FolderListing) -> KnownProduct | None:
    videos = tuple(listing.videos)
    try:
        found = find_config(listing.files)
    except Refusal as refusal:
        return KnownProduct(folder=listing.folder, videos=videos, problem=refusal.problem)
    if found is None:
        return None
    product, rate = found[1].product, found[1].commission_rate
    return KnownProduct(folder=listing.folder, videos=videos, product=product, commission_rate=rate)


def products_below(root: Path) -> list[Path]:
    return [known.folder for known in read_products(filter(_may_be_product, walk(root, set())))]


def _may_be_product(listing: FolderListing) -> bool:
    return bool(config_candidates(listing.files)) and printable(listing.folder) == listing.folder
