"""How a clip's text was made. A task keeps it, so that a new time, template or price can be written in."""

from datetime import datetime, timedelta
from functools import lru_cache
from typing import Self
from zoneinfo import ZoneInfo

import regex
from pydantic import Field

from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.clips.product import Product
from clipferry.domain.clips.tracking import published_links
from clipferry.domain.problems import Problem, plans
from clipferry.domain.scheduling.schedule import Schedule, in_utc
from clipferry.domain.text import links, standard_text, templates
from clipferry.domain.text.dates import day_in_words
from clipferry.domain.text.sub_ids import SubId
from clipferry.domain.text.template_library import Template
from clipferry.domain.text.translatable import translatable
from clipferry.domain.value import Value

VARIABLES = {
    "product_name": translatable("The product's name"),
    "short_name": translatable("Its short name, or else its name"),
    "price": translatable("Its price"),
    "discount": translatable("Its discount"),
    "discount_code": translatable("Its discount code"),
    "discount_ends": translatable("The discount's last day"),
    "shopee_link": translatable("The affiliate link"),
    "other_links": translatable("Its other links"),
    "link_number": translatable("Its number on the page of links"),
    "short_description": translatable("Its short description"),
    "long_description": translatable("Its long description"),
    "product_code": translatable("The product's code"),
    "hashtags": translatable("Its first three tags, as hashtags"),
    "video_number": translatable("The clip's number"),
    "date": translatable("The day it is published"),
    "time": translatable("The time it is published"),
    "disclosure": translatable("The notice that links are affiliate links"),
}

_OFFER = ("discount", "discount_code")
_NO_OFFER = dict.fromkeys(_OFFER, "")
_HASHTAGS = 3
"""YouTube shows this many above the title."""
_NOT_IN_HASHTAG = regex.compile(r"[^\p{L}\p{M}\p{N}_]+")
_RECOGNISED = {
    "shopee_link": r"…(?![A-Za-z0-9])",
    "product_name": r"(?<![A-Za-z0-9])…(?![A-Za-z0-9])",
    "short_name": r"(?<![A-Za-z0-9])…(?![A-Za-z0-9])",
    "discount_code": r"(?<![A-Za-z0-9])…(?![A-Za-z0-9])",
    "discount": r"(?<=ลด *|[Dd]iscount:? *)…(?![\d.,]*\d)",
    "price": r"(?<=ราคา *|฿ *)…(?![\d.,]*\d)|(?<![\d.,])…(?= *(?:บาท|baht))",
}
"""How each value, written `…`, is told in typed text from a word or number that only looks like it."""
_LINK_ON_TOP = "{shopee_link}\n\n"


class Recipe(Value):
    title: str
    description: str
    values: dict[str, str]
    timezone: str
    template: str | None = None
    """The name of the template that the description came from."""
    rule: Schedule | None = None
    """The repeating schedule that gave the publish time, and gives the next if that one is missed."""
    language: str | None = None
    """Of the dates and the disclosure. None follows the clip's."""
    discount_ends: datetime | None = None
    affiliate_id: str = ""
    prefers_tracked: bool = False
    """The setting as it was when the clip was planned, so that a change of it outdates no text."""
    fingerprint: str = ""
    channel_id: str = ""
    """For the sub-id. Empty in a clip whose links were made without it."""
    link_number: int | None = None
    replaced: dict[str, str] = Field(default_factory=dict)
    """For each value that the user has replaced, the product's own. The user's holds until that changes."""

    @property
    def sub_id(self) -> SubId:
        return SubId.for_clip(self.fingerprint, self.channel_id)

    def with_product(self, product: Product, when: datetime) -> Self:
        """With the product's current values, but no discount that is over by `when`."""
        published = published_links(product, self.affiliate_id, self.prefers_tracked)
        urls = [links.tracked(link.url, self.affiliate_id, self.sub_id) for link in published]
        others = zip(published[1:], urls[1:], strict=True)
        values = self.values | {
            "product_name": product.name,
            "product_code": product.code,
            "price": product.price.published(self.language or "th") if product.price else "",
            "discount": product.discount,
            "discount_code": product.discount_code,
            "short_description": product.short_description,
            "long_description": product.long_description,
            "hashtags": _hashtags(product.tags[:_HASHTAGS]),
            "shopee_link": urls[0] if urls else "",
            "other_links": "\n".join(f"{link.label}: {url}" if link.label else url for link, url in others),
            "link_number": str(self.link_number or "") if urls else "",
            "disclosure": standard_text.wording(self.language or "th").disclosure if urls else "",
        }
        values.pop("short_name", None)
        if product.short_name:
            values["short_name"] = product.short_name
        replaced = {name: own for name, own in self.replaced.items() if values.get(name) == own}
        values |= {name: self.values[name] for name in replaced}
        ends = product.discount_ends and in_utc(product.discount_ends, ZoneInfo(self.timezone))
        if ends and ends <= when:
            values |= _NO_OFFER
        return self.model_copy(update={"values": values, "discount_ends": ends, "replaced": replaced})

    def with_template(self, template: Template) -> Self:
        """With the template's title and description. The link stays, whatever the template says."""
        has_link = bool(self.values.get("shopee_link"))
        changed = self.model_copy(
            update={
                "title": template.title_for(int(self.values.get("video_number", 1))),
                "description": template.description,
                "template": template.name,
                "language": template.language,
                "values": self.values | {"disclosure": template.disclosure if has_link else ""},
            }
        )
        is_linked = "shopee_link" in templates.variables_in(template.description)
        return changed if is_linked else changed.with_link_on_top()

    def with_replacement(self, old: str, new: str) -> Self:
        escaped = templates.as_template(old), templates.as_template(new)
        touched = {name: value for name, value in self.values.items() if old in value}
        return self.model_copy(
            update={
                "title": self.title.replace(*escaped),
                "description": self.description.replace(*escaped),
                "values": self.values | {name: value.replace(old, new) for name, value in touched.items()},
                "replaced": touched | self.replaced,
            }
        )

    def with_variables(self) -> Self:
        """With a variable wherever typed text spells out the product's link, name, offer or price."""
        spelt = "|".join(
            f"(?P<{name}>{pattern.replace('…', regex.escape(templates.as_template(value)))})"
            for name, pattern in _RECOGNISED.items()
            if (value := self.values.get(name))
        )
        # Variables and other links are matched too, so that nothing is found inside them.
        found = regex.compile(rf"{spelt or '(?!)'}|https?://\S+|\{{\w+\}}")

        def restored(text: str) -> str:
            return found.sub(lambda match: f"{{{match.lastgroup}}}" if match.lastgroup else match[0], text)

        return self.model_copy(
            update={"title": restored(self.title), "description": restored(self.description)}
        )

    def with_link_on_top(self) -> Self:
        return self.model_copy(update={"description": _LINK_ON_TOP + self.description})

    def with_link_number(self, number: int) -> Self:
        shown = str(number) if self.values.get("shopee_link") else ""
        return self.model_copy(update={"link_number": number, "values": self.values | {"link_number": shown}})

    def uses(self, *variables: str) -> bool:
        used = templates.variables_in(self.title) + templates.variables_in(self.description)
        return any(name in used for name in variables)

    def values_at(self, when: datetime, language: str) -> dict[str, str]:
        zone, language, ends = ZoneInfo(self.timezone), self.language or language, self.discount_ends
        local = when.astimezone(zone)
        values = self.values | {
            "short_name": self.values.get("short_name") or self.values.get("product_name", ""),
            "date": day_in_words(local, language),
            "time": f"{local.hour:02}:{local.minute:02}",
            "discount_ends": "",
        }
        if ends and ends <= when:
            values |= _NO_OFFER
        elif ends and self._has_offer:
            # One that ends at midnight has its last day before it.
            values["discount_ends"] = day_in_words((ends - timedelta(seconds=1)).astimezone(zone), language)
        return values

    def write(self, metadata: Metadata, now: datetime) -> tuple[Metadata, list[Problem]]:
        """Returns `metadata` with its title and description filled in for its publish time."""
        when = metadata.publish_at or now
        values = self.values_at(when, metadata.language)
        title, problems = templates.render(self.title, values, templates.TITLE)
        description, more = templates.render(self.description, values, templates.DESCRIPTION)
        problems += [problem for problem in more if problem not in problems]
        if not title:
            problems.append(plans.TITLE_EMPTY())
        if self.discount_ends and self.discount_ends <= when and self._has_offer and self.uses(*_OFFER):
            problems.append(plans.DISCOUNT_ENDED(ends_at=self.discount_ends))
        return metadata.model_copy(update={"title": title, "description": description}), problems

    @property
    def _has_offer(self) -> bool:
        return any(self.values.get(name) for name in _OFFER)


@lru_cache(maxsize=1)
def _hashtags(tags: tuple[str, ...]) -> str:
    bare = (_NOT_IN_HASHTAG.sub("", tag) for tag in tags)
    return " ".join(f"#{tag}" for tag in bare if tag)
