"""A folder's config file, opened to be changed. Whatever is not changed stays where and as it is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from clipferry.domain.clips.product import Link
from clipferry.domain.clips.product_form import ProductForm
from clipferry.domain.problems import Problem, Refusal, configs
from clipferry.intake import loose_json
from clipferry.intake.affiliate_links import read_all_links
from clipferry.intake.config_file import CONFIG_NAMES, config_candidates, parse_config
from clipferry.intake.folders import FolderListing
from clipferry.intake.layouts import Layout, flat_product, layout_of
from clipferry.intake.section import Section, is_blank
from clipferry.intake.values.text import clean, squashed

_PLACES = {
    "name": "prod_detail.prod_name",
    "short_name": "prod_detail.short_name",
    "code": "prod_detail.prod_code",
    "price": "prod_detail.price",
    "discount": "prod_detail.discount",
    "discount_ends": "prod_detail.discount_ends",
    "short_description": "prod_detail.prod_short_descr",
    "long_description": "prod_detail.prod_long_descr",
    "tags": "prod_detail.prod_tags",
    "links": "aff_links platforms.youtube.aff_urls aff_detail.urls_list platforms.shopee.urls_list",
    "discount_code": "discount_code aff_detail.discount_code platforms.shopee.discount_code",
    "title": "youtube.title platforms.youtube.title",
    "playlist": "youtube.playlist platforms.youtube.playlist playlist",
    "privacy": "youtube.privacy platforms.youtube.privacy prod_detail.privacy",
    "template": "youtube.template platforms.youtube.template",
    "channel": "youtube.channel platforms.youtube.channel",
}
"""Where each field may stand, in the order in which the reader looks. Today's place is first."""
_KEY_PATHS = {
    name: [tuple(map(squashed, place.split("."))) for place in places.split()]
    for name, places in _PLACES.items()
}
_BESIDE_FLAT = ("youtube", "schedule", "scheduletimes", "videos", "platforms", "uploadconfig")
_BLANK = ProductForm()
_EXACT_PRICE = re.compile(r"(0|[1-9][0-9]*)(\.[0-9]{1,2})?")


@dataclass
class ConfigDraft:
    path: Path
    """The file to write, which need not exist."""
    document: dict[str, Any] = field(default_factory=dict)
    is_product: bool = False
    fault: Problem | None = None
    """Why nothing could be read from the file."""

    @classmethod
    def open(cls, listing: FolderListing) -> "ConfigDraft":
        """A flat file is another tool's, so a config.json is begun beside it."""
        for path in config_candidates(listing.files):
            try:
                document = parse_config(path)
                document = document[0] if isinstance(document, list) and len(document) == 1 else document
                if (layout := layout_of(document, path.name)) is Layout.FLAT:
                    return cls._from_flat(document, path, listing)
            except Refusal as refusal:
                return cls(path, fault=refusal.problem)
            if layout:
                return cls(path, document, is_product=True)
        return cls(_free_path(listing) or config_candidates(listing.files)[0])

    @classmethod
    def _from_flat(cls, flat: dict[str, Any], path: Path, listing: FolderListing) -> "ConfigDraft":
        root = Section(flat, path.name)
        product = flat_product(root)
        beside = _free_path(listing) if path.name.casefold() == "data.json" else None
        draft = cls(beside or path, is_product=True)
        links = tuple(link.url for link in product.links)
        plain = [link.url for link, _ in read_all_links(root, "product_url")]
        form = ProductForm(
            name=product.name,
            code=product.code,
            price=str(product.price or ""),
            discount=product.discount,
            long_description=product.long_description,
            links=links,
            spare_links=tuple(url for url in plain if url not in links),
        )
        draft.change(form.changes_since(_BLANK))
        for key, value in flat.items():
            if squashed(key) == "playlist" or (squashed(key) in _BESIDE_FLAT and isinstance(value, dict)):
                draft.document[key] = value
        if not beside:
            draft.document["_flat_layout"] = flat
        return draft

    @cached_property
    def form(self) -> ProductForm:
        """It is kept until the next `change`."""
        if not self.document:
            return _BLANK
        values = {name: value for name in _PLACES if (value := self._value(name)) is not None}
        links = self._links(values.pop("links", None))
        return ProductForm(
            **{name: _as_text(value, name) for name, value in values.items()},
            links=tuple(link.url for link, is_spare in links if not is_spare),
            spare_links=tuple(link.url for link, is_spare in links if is_spare),
        )

    def change(self, changes: Mapping[str, Any]) -> None:
        form = self.form.model_copy(update=changes)
        del self.form
        for name in _PLACES:
            if name == "links" and not {"links", "spare_links"}.isdisjoint(changes):
                self._put(name, self._link_entries(form.links, form.spare_links))
            elif name in changes:
                self._put(name, _as_value(changes[name], name))

    def to_bytes(self) -> bytes:
        try:
            return loose_json.write(self.document).encode("utf-8", "backslashreplace") + b"\n"
        except loose_json.RepeatedKey as repeated:
            raise Refusal(configs.KEY_REPEATED(file=self.path.name, key=str(repeated))) from repeated

    def _holders(self, name: str) -> Iterator[tuple[dict[str, Any], str]]:
        """Each object and key that says something about a field."""
        for *groups, last in _KEY_PATHS[name]:
            holder: Any = self.document
            for group in groups:
                if not isinstance(holder := holder.get(_spelling(holder, group)), dict):
                    break
            else:
                for key, value in holder.items():
                    if squashed(key) == last and not is_blank(value):
                        yield holder, key

    def _value(self, name: str) -> Any:
        return next((holder[key] for holder, key in self._holders(name)), None)

    def _put(self, name: str, value: Any) -> None:
        """A value is changed where it stands, so that an older layout keeps its shape."""
        said = list(self._holders(name))
        if not value:
            for holder, key in said:
                holder[key] = None
        elif said and (name == "links" or not isinstance(said[0][0][said[0][1]], dict)):
            for holder, key in said:
                if holder is said[0][0]:
                    holder[key] = value
        else:
            *groups, last = _PLACES[name].split()[0].split(".")
            holder = self.document
            for group in groups:
                if not isinstance(holder.get(key := _spelling(holder, group)), dict):
                    holder[key] = {}
                holder = holder[key]
            holder[_spelling(holder, last)] = value

    def _links(self, value: Any) -> list[tuple[Link, bool]]:
        if value is None:
            return []
        with suppress(Refusal):
            return read_all_links(Section({"links": value}, self.path.name), "links")
        # They are shown as they were typed, to be mended.
        return [(Link(url=text), False) for text in _typed_links(value)]

    def _link_entries(self, published: Sequence[str], spare: Sequence[str]) -> list[dict[str, Any]]:
        value = self._value("links")
        items = value if isinstance(value, list) else [value]
        earlier = {str(item.get("url")): item for item in items if isinstance(item, dict)}
        labels = {link.url: link.label for link, _ in self._links(value) if link.label}
        entries = []
        for url in dict.fromkeys((*published, *spare)):
            entry = dict(earlier.get(url) or ({"label": labels[url]} if url in labels else {}))
            entry = {
                key: kept for key, kept in entry.items() if squashed(key) not in ("isprimary", "isspare")
            }
            entry |= {"url": url, "is_primary": url in published[:1]}
            entries.append(entry if url in published else entry | {"is_spare": True})
        return entries


def _free_path(listing: FolderListing) -> Path | None:
    taken = {path.name.casefold() for path in (*listing.files, *listing.subfolders)}
    return next((listing.folder / name for name in CONFIG_NAMES[:2] if name not in taken), None)


def _spelling(holder: Mapping[str, Any], name: str) -> str:
    wanted = squashed(name)
    for key in holder:
        if squashed(key) == wanted:
            return key
    return name


def _typed_links(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key not in ("label", "is_primary", "is_spare")]
    if isinstance(value, list):
        for item in value:
            yield from _typed_links(item)
    elif isinstance(value, str) and clean(value):
        yield clean(value)


def _as_text(value: Any, name: str) -> str:
    if isinstance(value, list):
        return (", " if name == "tags" else "\n").join(_as_text(item, name) for item in value)
    if isinstance(value, dict):
        keys = (_spelling(value, key) for key in ("playlist_name", "name", "playlist_id", "id"))
        return next(filter(None, (_as_text(value.get(key), name) for key in keys)), "")
    return clean(value) if isinstance(value, str) else ""


def _as_value(text: str, name: str) -> Any:
    if name == "tags":
        return [tag.strip() for tag in text.split(",") if tag.strip()]
    return loose_json.JsonNumber(text) if name == "price" and _EXACT_PRICE.fullmatch(text) else text
