"""Reads a product's links: one URL, a list of URLs or of objects, or labels with their URLs."""

from collections.abc import Iterator
from typing import Any

from clipferry.domain.product import Link
from clipferry.intake import fields
from clipferry.intake.section import Section
from clipferry.intake.values.words import one_line, squashed


def read_links(section: Section, *names: str) -> tuple[Link, ...]:
    """The link that is marked as primary comes first, and a repeated one only once."""
    marked = sorted(_links(section, *section.get(*names)), key=lambda pair: not pair[1])
    distinct: dict[str, Link] = {}
    for link, _ in marked:
        distinct.setdefault(link.url, link)
    return tuple(distinct.values())


def _links(parent: Section, key: str, value: Any, label: str = "") -> Iterator[tuple[Link, bool]]:
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield from _links(parent, f"{key}[{number}]", item, label)
    elif not isinstance(value, dict):
        for url in parent.parse(fields.URLS, key, value) or ():
            yield Link(url=url, label=label), False
    elif {"url", "link", "label", "isprimary"}.isdisjoint(map(squashed, value)):
        labelled = parent.nested(key, value)
        labelled.ignore_the_rest()
        for name, item in value.items():
            yield from _links(labelled, name, item, one_line(name))
    else:
        details = parent.nested(key, value)
        label = details.read(fields.LINE, "label") or label
        is_primary = bool(details.read(fields.BOOLEAN, "is_primary"))
        for url in details.read(fields.URLS, "url", "link") or ():
            yield Link(url=url, label=label), is_primary
