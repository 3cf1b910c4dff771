"""What a template must be before it is kept."""

from clipferry.domain.library import Template
from clipferry.domain.problems import Problem, templates
from clipferry.domain.recipe import VARIABLES
from clipferry.domain.templates import unknown_variables, variables_in

NAME_LIMIT = 80
MAX_TITLES = 50
MAX_LETTERS = 20_000
_DISCLOSING_WORDS = ("affiliate", "commission", "คอมมิชชัน", "คอมมิชชั่น", "นายหน้า")


def tidied(template: Template) -> Template:
    titles = (" ".join(title.split()) for title in template.titles)
    return template.model_copy(
        update={
            "name": " ".join(template.name.split()),
            "category": " ".join(template.category.split()),
            "titles": tuple(filter(None, titles)),
            "description": template.description.strip(),
        }
    )


def fault_of(template: Template) -> Problem | None:
    name = template.name
    if not 0 < len(name) <= NAME_LIMIT:
        return templates.TEMPLATE_UNNAMED(limit=NAME_LIMIT)
    if not template.titles:
        return templates.TEMPLATE_UNTITLED(name=name)
    texts = (*template.titles, template.description)
    letters = sum(map(len, (*texts, *template.tags, template.category)))
    if len(template.titles) > MAX_TITLES or letters > MAX_LETTERS:
        return templates.TEMPLATE_TOO_LONG(name=name, titles=MAX_TITLES, limit=MAX_LETTERS)
    for text in texts:
        for unknown in unknown_variables(text, VARIABLES):
            variable, suggestion = unknown.values["name"], unknown.values["suggestion"]
            return templates.TEMPLATE_VARIABLE(name=name, variable=variable, suggestion=suggestion)
    return None


def lacks_disclosure(template: Template) -> bool:
    text = template.description.lower()
    return "disclosure" not in variables_in(text) and not any(word in text for word in _DISCLOSING_WORDS)
