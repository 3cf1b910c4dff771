"""Finds another computer's product folders on this one."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import platformdirs

from clipferry.domain.clips.portable_product import PortableProduct
from clipferry.domain.problems import Refusal
from clipferry.intake.config_file import find_config
from clipferry.intake.folders import FolderListing, list_folder, printable, walk

_MOST_FOLDERS = 20_000
"""Below one place, which may be a whole drive."""


def usual_places() -> list[Path]:
    dirs = platformdirs
    return [
        dirs.user_documents_path(),
        dirs.user_videos_path(),
        dirs.user_desktop_path(),
        dirs.user_downloads_path(),
    ]


def find_folders(
    products: Sequence[PortableProduct],
    shown: Iterable[Path],
    known: Iterable[Path],
    elsewhere: Iterable[Path],
) -> dict[str, Path]:
    """By old path. It looks below `shown`, at the old paths and the `known` ones, then below `elsewhere`.

    A folder is the product's if its config says so, whatever it is called. One with clips is preferred.
    """
    search, seen = _Search(products), set[Path]()
    for place in shown:
        search.look(islice(walk(place, seen), _MOST_FOLDERS))
    unmoved = (Path(each.folder) for each in products if Path(each.folder).is_absolute())
    search.look(map(list_folder, {*unmoved, *known}))
    for place in elsewhere:
        search.look(islice(walk(place, seen), _MOST_FOLDERS))
    return {old: listing.folder for old, listing in search.found.items()}


class _Search:
    def __init__(self, products: Sequence[PortableProduct]) -> None:
        self._products = products
        self.found: dict[str, FolderListing] = {}

    def look(self, listings: Iterator[FolderListing]) -> None:
        wanted = [each for each in self._products if not self._is_settled(each)]
        by_key: dict[str, list[FolderListing]] = defaultdict(list)
        for listing in listings if wanted else ():
            if (key := _key_of(listing)) is not None:
                by_key[key].append(listing)
        for product in wanted:
            # One whose config cannot be read is known only by its name.
            alike = by_key[product.key] or [each for each in by_key[""] if _shared_ending(product, each)]
            alike = [each for each in alike if product.key or _shared_ending(product, each)]
            best = max(
                alike, key=lambda each: (bool(each.videos), _shared_ending(product, each)), default=None
            )
            if best and (best.videos or product.folder not in self.found):
                self.found[product.folder] = best

    def _is_settled(self, product: PortableProduct) -> bool:
        return product.folder in self.found and bool(self.found[product.folder].videos)


def _key_of(listing: FolderListing) -> str | None:
    """Empty for a config file that stops its folder. None for a folder that is no product."""
    if printable(listing.folder) != listing.folder:
        return None
    with suppress(Refusal):
        found = find_config(listing.files)
        return found[1].product.key if found else None
    return ""


def _shared_ending(product: PortableProduct, listing: FolderListing) -> int:
    """How many of their last names the old path and the new share, as Windows and macOS compare them."""
    pairs = zip(reversed(product.path.parts), reversed(listing.folder.parts), strict=False)
    same = [_folded(old) == _folded(new) for old, new in pairs]
    return [*same, False].index(False)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
