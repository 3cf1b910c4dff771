"""Between a template and the form that edits it."""

from collections.abc import Iterable
from typing import NamedTuple

from clipferry.domain.text.template_library import Library, TagRule, Template
from clipferry.domain.text.translatable import translatable
from clipferry.features.templates.validation import tidied
from clipferry.gui.common.drafts import split_tags
from clipferry.i18n.translator import Translator

_BUILT_IN_CATEGORIES = (
    translatable("General"),
    translatable("Reviews"),
    translatable("Guides"),
    translatable("Sales"),
    "Shorts",
)


class TemplateDraft(NamedTuple):
    """A template as it is typed."""

    name: str
    category: str
    language: str
    titles: str
    description: str
    tags: str


def category_label(category: str, _: Translator) -> str:
    return _(category) if category in _BUILT_IN_CATEGORIES else category


def in_order(library: Library, words: Translator) -> list[Template]:
    """The seller's own, then those in the window's language."""
    return sorted(library.all(), key=lambda each: (bool(each.caption), each.language != words.language))


def rules_as_typed(library: Library) -> list[tuple[str, str]]:
    return [(rule.word, ", ".join(rule.tags)) for rule in library.rules.tag_rules]


def rules_of(typed: Iterable[tuple[str, str]]) -> tuple[TagRule, ...]:
    return tuple(TagRule(word=word.strip(), tags=split_tags(tags)) for word, tags in typed)


def draft_of(template: Template, words: Translator) -> TemplateDraft:
    return TemplateDraft(
        name=template.name,
        category=category_label(template.category, words),
        language=template.language,
        titles="\n".join(template.titles),
        description=template.description,
        tags=", ".join(template.tags),
    )


def template_of(sheet: TemplateDraft, _: Translator) -> Template:
    built_in = {_(category): category for category in _BUILT_IN_CATEGORIES}
    template = Template(
        name=sheet.name,
        category=built_in.get(sheet.category.strip(), sheet.category),
        language=sheet.language,
        titles=tuple(sheet.titles.split("\n")),
        description=sheet.description,
        tags=split_tags(sheet.tags),
    )
    return tidied(template)
