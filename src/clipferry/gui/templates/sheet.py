"""Between a template and the form that edits it."""

from typing import NamedTuple

from clipferry.app.words import Words
from clipferry.domain.library import Template
from clipferry.domain.template_checks import tidied
from clipferry.domain.text import translatable
from clipferry.gui.drafts import split_tags

_BUILT_IN_CATEGORIES = (
    translatable("General"),
    translatable("Reviews"),
    translatable("Guides"),
    translatable("Sales"),
    "Shorts",
)


class Sheet(NamedTuple):
    """A template as it is typed."""

    name: str
    category: str
    language: str
    titles: str
    description: str
    tags: str


def category_label(category: str, _: Words) -> str:
    return _(category) if category in _BUILT_IN_CATEGORIES else category


def sheet_of(template: Template, words: Words) -> Sheet:
    return Sheet(
        name=template.name,
        category=category_label(template.category, words),
        language=template.language,
        titles="\n".join(template.titles),
        description=template.description,
        tags=", ".join(template.tags),
    )


def template_of(sheet: Sheet, _: Words) -> Template:
    built_in = {_(category): category for category in _BUILT_IN_CATEGORIES}
    return tidied(
        Template(
            name=sheet.name,
            category=built_in.get(sheet.category.strip(), sheet.category),
            language=sheet.language,
            titles=tuple(sheet.titles.split("\n")),
            description=sheet.description,
            tags=split_tags(sheet.tags),
        )
    )
