"""What a template must be before it is kept."""

from clipferry.domain.planning.recipe import VARIABLES
from clipferry.domain.problems import Problem
from clipferry.domain.text.template_library import Template
from clipferry.domain.text.templates import unknown_variables, variables_in
from clipferry.features.templates import problems

NAME_LIMIT = 80
MAX_TITLES = 50
MAX_LETTERS = 20_000
_DISCLOSING_WORDS = ("affiliate", "commission", "คอมมิชชัน", "คอมมิชชั่น", "นายหน้า")


def tidied(template: Template) -> Template:
    titles = (" ".join(title.split()) for title in template.titles)
    name, category = " ".join(template.name.split()), " ".join(template.category.split())
    texts = {"titles": tuple(filter(None, titles)), "description": template.description.strip()}
    return template.model_copy(update={"name": name, "category": category} | texts)


def fault_of(template: Template) -> Problem | None:
    name = template.name
    if not 0 < len(name) <= NAME_LIMIT:
        return problems.TEMPLATE_UNNAMED(limit=NAME_LIMIT)
    if not template.titles:
        return problems.TEMPLATE_UNTITLED(name=name)
    texts = (*template.titles, template.description)
    letters = sum(map(len, (*texts, *template.tags, template.category)))
    if len(template.titles) > MAX_TITLES or letters > MAX_LETTERS:
        return problems.TEMPLATE_TOO_LONG(name=name, titles=MAX_TITLES, limit=MAX_LETTERS)
    for text in texts:
        for unknown in unknown_variables(text, VARIABLES):
            variable, suggestion = unknown.values["name"], unknown.values["suggestion"]
            return problems.TEMPLATE_VARIABLE(name=name, variable=variable, suggestion=suggestion)
    return None


def lacks_disclosure(template: Template) -> bool:
    text = template.description.lower()
    return "disclosure" not in variables_in(text) and not any(word in text for word in _DISCLOSING_WORDS)
