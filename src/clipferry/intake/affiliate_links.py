"""Reads a product's links: one URL, a list of URLs or of objects, or labels with their URLs."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from clipferry.domain.clips.product import Link
from clipferry.intake import fields
from clipferry.intake.section import Section
from clipferry.intake.values.text import one_line, squashed


class _Rank(IntEnum):
    PRIMARY = 0
    OTHER = 1
    SPARE = 2


def read_links(section: Section, *names: str) -> tuple[Link, ...]:
    """Those that are to be published."""
    return tuple(link for link, is_spare in read_all_links(section, *names) if not is_spare)


def read_all_links(section: Section, *names: str) -> list[tuple[Link, bool]]:
    """Each link once, and whether it is a spare. The one that is marked as primary comes first."""
    distinct: dict[str, tuple[Link, bool]] = {}
    for link, rank in sorted(_links(section, *section.get(*names)), key=lambda pair: pair[1]):
        distinct.setdefault(link.url, (link, rank is _Rank.SPARE))
    return list(distinct.values())


def _links(parent: Section, key: str, value: Any, label: str = "") -> Iterator[tuple[Link, _Rank]]:
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield from _links(parent, f"{key}[{number}]", item, label)
    elif not isinstance(value, dict):
        for url in parent.parse(fields.URLS, key, value) or ():
            yield Link(url=url, label=label), _Rank.OTHER
    elif {"url", "link", "label", "isprimary"}.isdisjoint(map(squashed, value)):
        labelled = parent.nested(key, value)
        labelled.ignore_the_rest()
        for name, item in value.items():
            yield from _links(labelled, name, item, one_line(name))
    else:
        details = parent.nested(key, value)
        label = details.read(fields.LINE, "label") or label
        is_primary, is_spare = (details.read(fields.BOOLEAN, mark) for mark in ("is_primary", "is_spare"))
        rank = _Rank.PRIMARY if is_primary else _Rank.SPARE if is_spare else _Rank.OTHER
        for url in details.read(fields.URLS, "url", "link") or ():
            yield Link(url=url, label=label), rank
