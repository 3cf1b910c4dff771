"""Checks what was typed into a product's form, before any of it is written."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from clipferry.domain.problems import ProblemKind, Refusal
from clipferry.features.products.problems import (
    FORM_BAD_END,
    FORM_BAD_LINK,
    FORM_BAD_PLAYLIST,
    FORM_BAD_PRICE,
    FORM_WITHOUT_NAME,
)
from clipferry.intake import values
from clipferry.intake.section import excerpt
from clipferry.intake.values.times import parse_end

_CHECKS: dict[str, tuple[Callable[[str], object], ProblemKind]] = {
    "price": (values.parse_price, FORM_BAD_PRICE),
    "discount_ends": (parse_end, FORM_BAD_END),
    "playlist": (values.parse_playlist, FORM_BAD_PLAYLIST),
}
_LINK_AMONG_WORDS = re.compile(r"https?://[^\s<>\"“”]+", re.IGNORECASE)


def tidied(changes: Mapping[str, Any]) -> dict[str, Any]:
    """The same changes, as they are to be written. Raises `Refusal`."""
    tidy: dict[str, Any] = {}
    for name, typed in changes.items():
        if name.endswith("links"):
            tidy[name] = tuple(url for line in typed if values.clean(line) for url in _pasted_links(line))
        elif name == "tags":
            tidy[name] = ", ".join(values.parse_tags(typed))
        else:
            tidy[name] = values.clean(typed) if name.endswith("description") else values.one_line(typed)
    if tidy.get("name") == "":
        raise Refusal(FORM_WITHOUT_NAME())
    for name, (parse, unclear) in _CHECKS.items():
        try:
            if tidy.get(name):
                parse(tidy[name])
        except ValueError as error:
            raise Refusal(unclear(value=excerpt(tidy[name]))) from error
    return tidy


def _pasted_links(text: str) -> list[str]:
    """Shopee's Share button copies a sentence along with the link."""
    try:
        return [values.parse_link(link) for link in _LINK_AMONG_WORDS.findall(text) or [text]]
    except ValueError as error:
        raise Refusal(FORM_BAD_LINK(value=excerpt(text))) from error
