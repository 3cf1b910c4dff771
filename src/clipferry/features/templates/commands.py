"""Commands about templates and the rules for text."""

from pathlib import Path

from clipferry.bus.command import Command
from clipferry.domain.clips.clip import Kind
from clipferry.domain.problems import Problem
from clipferry.domain.text.template_library import TagRule, Template
from clipferry.domain.value import Value


class TemplateSaved(Value):
    name: str


class SaveTemplate(Command[TemplateSaved]):
    TYPE = "command.template.save"

    template: Template
    replaces: str | None = None
    """The name under which it was opened. None for a new one."""


class DeleteTemplate(Command[None]):
    """A built-in template that was changed gets its own text back."""

    TYPE = "command.template.delete"

    name: str


class TemplatesImported(Value):
    imported: list[str]
    unchanged: list[str]
    kept: list[str]
    """The new names of the templates that were displaced."""
    problems: list[Problem]


class ImportTemplates(Command[TemplatesImported]):
    TYPE = "command.template.import"

    file: Path


class TemplatesExported(Value):
    exported: list[str]


class ExportTemplates(Command[TemplatesExported]):
    """Writes the seller's own, or the built-in ones where there are none."""

    TYPE = "command.template.export"

    file: Path


class SetDefaultTemplate(Command[None]):
    TYPE = "command.template.default"

    kind: Kind
    name: str
    """Empty clears it."""
    channel_id: str | None = None
    """None for all channels that have no default of their own."""


class AnswerShortOffer(Command[None]):
    """Whether Shorts are to give the product's number by default. Either answer ends the offer."""

    TYPE = "command.template.short_offer"

    is_accepted: bool


class SetTagRules(Command[None]):
    TYPE = "command.template.tag_rules"

    rules: tuple[TagRule, ...]


class SetMedicalWords(Command[None]):
    TYPE = "command.template.medical_words"

    words: tuple[str, ...] | None
    """None brings back the built-in list."""


class SetAffiliateId(Command[None]):
    TYPE = "command.account.affiliate_id"

    channel_id: str
    affiliate_id: str
    """Empty to use the one in the settings."""
