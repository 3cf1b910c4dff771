"""Packs a product's config for another computer, and makes its folder again there."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from clipferry.domain.clips.portable_product import PortableProduct
from clipferry.domain.problems import Refusal
from clipferry.features.products.config_draft import ConfigDraft
from clipferry.features.products.library import read_product
from clipferry.features.products.writing import NewFolders, writing_in
from clipferry.intake.config_file import CONFIG_NAMES
from clipferry.intake.folders import FolderListing
from clipferry.intake.values.text import squashed
from clipferry.store.files.atomic_write import replace_file

# Other tools keep their logins in these files too.
_SECRET_KEY = re.compile(r"token|secret|passw|credential|cookie|webhook|proxy|session|auth|key$")
_OWN_SECTIONS = (
    *("proddetail", "afflinks", "affdetail", "discountcode", "youtube", "schedule", "scheduletimes"),
    *("videos", "playlist", "uploadconfig", "platforms", "shopeeimport"),
)


def pack(listing: FolderListing) -> PortableProduct:
    known, config = read_product(listing), ""
    if (draft := ConfigDraft.open(listing)).is_product:
        # In a file with a fault, a misspelt section may be what keeps its clips from being published.
        is_understood = bool(known and known.product)
        draft.document = {
            key: value if squashed(key) == "videos" else _without_secrets(value)
            for key, value in draft.document.items()
            if squashed(key) in _OWN_SECTIONS or not (is_understood or _is_secret(key))
        }
        with suppress(Refusal):
            config = draft.to_bytes().decode()
    key = known.product.key if known and known.product else ""
    return PortableProduct(folder=str(listing.folder), key=key, config=config)


def unpack(products: Iterable[PortableProduct], into: Path) -> dict[str, Path]:
    """Makes a new folder for each. Returns them by their old paths."""
    new_folders, made = NewFolders(into), {}
    for product in products:
        folder = made[product.folder] = new_folders.make(product.path.name)
        with writing_in(folder):
            replace_file(folder / CONFIG_NAMES[0], product.config.encode())
    return made


def _without_secrets(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_secrets(each) for key, each in value.items() if not _is_secret(key)}
    return list(map(_without_secrets, value)) if isinstance(value, list) else value


def _is_secret(key: str) -> bool:
    return _SECRET_KEY.search(squashed(key)) is not None
