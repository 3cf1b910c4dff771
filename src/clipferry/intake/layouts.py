"""Turns a parsed config file into a product.

Today's layout and the older A to D share `prod_detail` and differ only in where the rest stands, so one
reader looks in every place, the newest first. The flat layout E has keys of its own.
"""

import difflib
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto
from typing import Any
from zoneinfo import ZoneInfo

from clipferry.domain.clips.product import Options, Product
from clipferry.domain.problems import Problem, Refusal, configs
from clipferry.domain.text.links import product_ids
from clipferry.intake import fields, unknown_keys
from clipferry.intake.affiliate_links import read_all_links, read_links
from clipferry.intake.commission_rate import imported_rate
from clipferry.intake.options import read_declarations, read_options, read_playlist
from clipferry.intake.schedules import read_schedule, read_zone
from clipferry.intake.section import Section
from clipferry.intake.values.text import clean, squashed

_MAX_WARNINGS = 10
_TELLTALES = ("proddetail", "prodname", "afflinks", "affdetail")
"""A file with a key like one of these was meant for Clipferry, even if it names no product."""


@dataclass(frozen=True)
class ClipEntry:
    """What the config file says about one clip."""

    options: Options
    thumbnail: str | None = None
    skip: bool = False


@dataclass(frozen=True)
class Config:
    product: Product
    entries: dict[str, ClipEntry]
    """By file name, as the config file spells it."""
    warnings: tuple[Problem, ...]
    commission_rate: Decimal | None = None


class SwitchedOff(Refusal):
    """The product is not meant for YouTube, which is no fault."""


class Layout(Enum):
    GROUPED = auto()
    FLAT = auto()


def layout_of(document: Any, file: str) -> Layout | None:
    """None for a file that describes no product."""
    if not isinstance(document, dict):
        return None
    keys = {squashed(key)[:100] for key in document}
    if "proddetail" in keys:
        return Layout.GROUPED
    if _is_flat_product(Section(document, file), keys):
        return Layout.FLAT
    is_meant = any(difflib.get_close_matches(key, keys, 1, 0.8) for key in _TELLTALES)
    return Layout.GROUPED if is_meant else None


def read_document(document: Any, file: str) -> Config | None:
    """None for a file that describes no product, such as another program's. Raises `Refusal`."""
    if isinstance(document, list) and len(document) == 1:
        document = document[0]
    if (layout := layout_of(document, file)) is None:
        return None
    root, is_flat = Section(document, file), layout is Layout.FLAT

    youtube = root.section("youtube")
    platforms = root.section("platforms")
    platform = platforms.section("youtube")
    for section in (youtube, platform):
        if section.read(fields.BOOLEAN, "enabled") is False:
            raise SwitchedOff(configs.PRODUCT_SWITCHED_OFF(file=file, key=section.path_of("enabled")))

    product = flat_product(root) if is_flat else _product(root)
    timing = [root.section("schedule"), root.section("schedule_times")]
    timing.append(platform.section("schedule", "schedule_times"))
    schedules = [schedule for section in timing if (schedule := read_schedule(section))]
    zone = next(filter(None, map(read_zone, timing)), None)
    said = {
        "options": _options(root, youtube, platform).over(product.options),
        "discount_ends": _in_zone(product.discount_ends, zone),
        "schedule": schedules[0].model_copy(update={"timezone": zone}) if schedules else None,
    }
    # A scraper may list the listing's own videos under this key.
    has_entries = not is_flat or isinstance(root.get("videos")[1], dict)
    entries = _entries(root.section("videos"), zone) if has_entries else {}
    _ignore_other_sites(platforms)

    unknown = unknown_keys.review(root)
    # The flat layout is full of another tool's notes.
    warnings = (*root.warnings(), *(() if is_flat else unknown))[:_MAX_WARNINGS]
    return Config(product.model_copy(update=said), entries, warnings, imported_rate(document))


def _product(root: Section) -> Product:
    detail = root.section("prod_detail")
    name = detail.read(fields.LINE, "prod_name")
    if not name:
        raise Refusal(configs.NO_PRODUCT_NAME(file=root.file))
    affiliate = root.section("aff_detail")
    platforms = root.section("platforms")
    shopee = platforms.section("shopee")
    lists = (
        read_all_links(root, "aff_links"),
        read_all_links(platforms.section("youtube"), "aff_urls"),
        read_all_links(affiliate, "urls_list"),
        read_all_links(shopee, "urls_list"),
    )
    links = next(filter(None, lists), [])
    codes = [section.read(fields.LINE, "discount_code") for section in (root, affiliate, shopee)]
    root.ignore("schema_version", "aff_products")
    affiliate.ignore("platform")
    shopee.ignore_the_rest()
    return Product(
        name=name,
        short_name=detail.read(fields.LINE, "short_name") or "",
        code=detail.read(fields.CODE, "prod_code") or "",
        price=detail.read(fields.PRICE, "price"),
        discount=detail.read(fields.DISCOUNT, "discount") or "",
        discount_code=next(filter(None, codes), ""),
        discount_ends=detail.read(fields.END, "discount_ends"),
        short_description=detail.read(fields.TEXT, "prod_short_descr") or "",
        long_description=detail.read(fields.TEXT, "prod_long_descr") or "",
        tags=detail.read(fields.TAGS, "prod_tags") or (),
        links=tuple(link for link, is_spare in links if not is_spare),
        spare_links=tuple(link for link, is_spare in links if is_spare),
        options=Options(
            category_id=detail.read(fields.OF_CLIP["category_id"], "category_id"),
            privacy=detail.read(fields.PRIVACY, "privacy"),
        ),
    )


def _is_flat_product(root: Section, keys: set[str]) -> bool:
    marks = ("item_id", "affiliate_short_link", "product_url")
    if keys.isdisjoint(map(squashed, marks)):
        return False
    return root.get("title")[1] is not None and any(root.get(mark)[1] is not None for mark in marks)


def flat_product(root: Section) -> Product:
    affiliate, plain = read_links(root, "affiliate_short_link"), read_links(root, "product_url")
    ids = product_ids(plain[0].url) if plain else None
    root.ignore("shop_id", "original_price", "rating", "shop_name", "images", "post_date", "status")
    return Product(
        name=root.read(fields.LINE, "title") or "",
        code=root.read(fields.CODE, "item_id") or (ids[1] if ids else ""),
        price=root.read(fields.PRICE, "price"),
        discount=root.read(fields.DISCOUNT, "discount") or "",
        long_description=root.read(fields.TEXT, "description") or "",
        links=affiliate or plain,
        spare_links=plain if affiliate else (),
    )


def _options(root: Section, youtube: Section, platform: Section) -> Options:
    options = (
        read_options(youtube)
        .over(read_options(platform))
        .over(read_declarations(platform.section("props", "upload_config")))
        .over(read_declarations(root.section("upload_config")))
    )
    playlist = read_playlist(root)
    return options.over(Options(playlist=playlist)) if playlist else options


def _entries(videos: Section, zone: str | None) -> dict[str, ClipEntry]:
    videos.ignore_the_rest()
    entries = {}
    for name, value in videos.members.items():
        section = videos.nested(name, value)
        publish_at = _in_zone(section.read(fields.MOMENT, "publish_at"), zone)
        entries[clean(name)] = ClipEntry(
            options=read_options(section).over(Options(publish_at=publish_at)),
            thumbnail=section.read(fields.FILE_NAME, "thumbnail"),
            skip=bool(section.read(fields.BOOLEAN, "skip")),
        )
    return entries


def _in_zone(moment: datetime | None, zone: str | None) -> datetime | None:
    """The file's zone holds for a clip's own time even where there is no schedule to carry it."""
    return moment.replace(tzinfo=ZoneInfo(zone)) if moment and zone and not moment.tzinfo else moment


def _ignore_other_sites(platforms: Section) -> None:
    if not platforms.members:
        return
    misspelt = difflib.get_close_matches("youtube", platforms.members)
    platforms.ignore(*(site for site in platforms.members if site not in misspelt))
