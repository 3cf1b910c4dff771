"""Writes the title, description, tags and first comment of the clips of one import."""

import difflib
from datetime import datetime
from functools import cache, lru_cache

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.metadata import Metadata, Visibility, fit_tags
from clipferry.domain.clips.product import Options, Product
from clipferry.domain.clips.tracking import published_links
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.problems import Problem, has_error, plans
from clipferry.domain.text import links, templates
from clipferry.domain.text.phrases import Phrases, comparable
from clipferry.domain.text.template_library import Library, Template

_NAMED = 10
_SUGGESTED = 5

# The clips of a product ask the same.
_fit_tags = lru_cache(maxsize=256)(fit_tags)
_link_problem = lru_cache(maxsize=256)(links.link_problem)


def unknown_template(name: str, library: Library) -> Problem:
    names = [template.name for template in library.all()]
    closest = difflib.get_close_matches(name.lower(), names, n=_SUGGESTED, cutoff=0)
    return plans.UNKNOWN_TEMPLATE(name=name, known=", ".join(closest))


class ClipTextWriter:
    def __init__(self, library: Library, now: datetime) -> None:
        self._library = library
        self._now = now
        self._default_template = cache(library.default)
        self._tag_words = Phrases(rule.word for rule in library.rules.tag_rules)
        self._rule_tags: dict[str, tuple[str, ...]] = {}
        for rule in library.rules.tag_rules:
            self._rule_tags[rule.word] = self._rule_tags.get(rule.word, ()) + rule.tags
        self._unknown: dict[str, Problem] = {}

    def template(
        self, options: Options, kind: Kind, channel_id: str | None, problems: list[Problem]
    ) -> Template:
        if name := options.template:
            if chosen := self._library.find(name):
                return chosen
            if name not in self._unknown:
                self._unknown[name] = unknown_template(name, self._library)
            problems.append(self._unknown[name])
        return self._default_template(kind, options.language, channel_id)

    def tags(
        self, product: Product, options: Options, template: Template, as_typed: bool, problems: list[Problem]
    ) -> tuple[str, ...]:
        """The seller's own tags come first. Those of the rules and the template take what room is left."""
        own, dropped = _fit_tags(product.tags if options.tags is None else options.tags)
        if dropped:
            problems.append(plans.TAGS_DROPPED(tags=", ".join(dropped[:_NAMED])))
        extra = () if as_typed else (*self._by_rule(product), *template.tags)
        return _fit_tags(own + extra)[0] if extra else own

    def text(
        self, blank: Recipe, product: Product, metadata: Metadata, as_typed: bool, problems: list[Problem]
    ) -> tuple[Recipe, Metadata]:
        """A description gets the link on top where it has none, unless it is to stay `as_typed`."""
        when = metadata.publish_at or self._now
        recipe = blank.with_product(product, when)
        problems += _link_problems(product, recipe)
        has_offer = product.discount or product.discount_code
        if has_offer and recipe.discount_ends and recipe.discount_ends <= when:
            problems.append(plans.DISCOUNT_ENDED(ends_at=recipe.discount_ends))

        written, found = recipe.write(metadata, self._now)
        if recipe.values["shopee_link"] not in written.description:
            linked = recipe.with_link_on_top()
            if not as_typed and not has_error((with_link := linked.write(metadata, self._now))[1]):
                recipe, (written, found) = linked, with_link
            else:
                found.append(plans.LINK_LEFT_OUT(link=recipe.values["shopee_link"]))
        problems += found
        return recipe, written

    def comment(self, text: str | None, recipe: Recipe, metadata: Metadata, problems: list[Problem]) -> str:
        if not text:
            return ""
        values = recipe.values_at(metadata.publish_at or self._now, metadata.language)
        comment, found = templates.render(text, values, templates.COMMENT)
        problems += [problem for problem in found if problem not in problems]
        if comment and (metadata.made_for_kids or metadata.visibility is Visibility.PRIVATE):
            problems.append(plans.NO_COMMENTS())
            return ""
        return comment

    def _by_rule(self, product: Product) -> list[str]:
        if not self._rule_tags:
            return []
        text = comparable(f"{product.name}, {product.short_description}, {product.long_description}")
        return [tag for word in self._tag_words.found_in(text) for tag in self._rule_tags[word]]


def _link_problems(product: Product, recipe: Recipe) -> list[Problem]:
    if not product.links:
        return [plans.NO_LINK()]
    published = published_links(product, recipe.affiliate_id, recipe.prefers_tracked)
    return [problem for link in published if (problem := _link_problem(link.url, recipe.affiliate_id))]
