"""Commands about templates and the rules for text. A docstring names the keys of the result."""

from pathlib import Path

from clipferry.bus.command import Command
from clipferry.domain.clips.clip import Kind
from clipferry.domain.text.template_library import TagRule, Template


class SaveTemplate(Command):
    """`name`: what it is saved as."""

    TYPE = "command.template.save"

    template: Template
    replaces: str | None = None
    """The name under which it was opened. None for a new one."""


class DeleteTemplate(Command):
    """A built-in template that was changed gets its own text back."""

    TYPE = "command.template.delete"

    name: str


class ImportTemplates(Command):
    """`imported` and `unchanged` (names), `kept` (the new names of those displaced), and `problems`."""

    TYPE = "command.template.import"

    file: Path


class ExportTemplates(Command):
    """Writes the seller's own, or the built-in ones where there are none. `exported` (names)."""

    TYPE = "command.template.export"

    file: Path


class SetDefaultTemplate(Command):
    TYPE = "command.template.default"

    kind: Kind
    name: str
    """Empty clears it."""
    channel_id: str | None = None
    """None for all channels that have no default of their own."""


class SetTagRules(Command):
    TYPE = "command.template.tag_rules"

    rules: tuple[TagRule, ...]


class SetMedicalWords(Command):
    TYPE = "command.template.medical_words"

    words: tuple[str, ...] | None
    """None brings back the built-in list."""


class SetAffiliateId(Command):
    TYPE = "command.account.affiliate_id"

    channel_id: str
    affiliate_id: str
    """Empty to use the one in the settings."""
