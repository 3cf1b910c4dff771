"""How a clip's text was made. A task keeps it, so that a new publish time can be written into the text."""

from datetime import datetime
from zoneinfo import ZoneInfo

from clipferry.domain import templates
from clipferry.domain.dates import day_in_words
from clipferry.domain.metadata import Metadata
from clipferry.domain.problems import Problem, plans
from clipferry.domain.schedule import Schedule
from clipferry.domain.value import Value


class Recipe(Value):
    title: str
    description: str
    values: dict[str, str]
    timezone: str
    rule: Schedule | None = None
    """The repeating schedule that gave the publish time, and gives the next if that one is missed."""

    def values_at(self, when: datetime, language: str) -> dict[str, str]:
        local = when.astimezone(ZoneInfo(self.timezone))
        return {**self.values, "date": day_in_words(local, language), "time": f"{local:%H:%M}"}

    def write(self, metadata: Metadata, now: datetime) -> tuple[Metadata, list[Problem]]:
        """Returns `metadata` with its title and description filled in for its publish time."""
        values = self.values_at(metadata.publish_at or now, metadata.language)
        title, problems = templates.render(self.title, values, templates.TITLE)
        description, more = templates.render(self.description, values, templates.DESCRIPTION)
        problems += [problem for problem in more if problem not in problems]
        if not title:
            problems.append(plans.TITLE_EMPTY())
        return metadata.model_copy(update={"title": title, "description": description}), problems
