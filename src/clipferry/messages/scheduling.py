"""Changes to the recommended times."""

from clipferry.domain.presets import Preset
from clipferry.messages.commands import Command


class SavePreset(Command):
    """Adds a preset, or replaces the one of that name."""

    TYPE = "command.preset.save"

    preset: Preset


class DeletePreset(Command):
    TYPE = "command.preset.delete"

    name: str


class RestorePresets(Command):
    """Puts the built-in presets back as they came. The user's own stay."""

    TYPE = "command.preset.restore"
