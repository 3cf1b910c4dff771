"""Changes to the recommended times."""

from clipferry.bus.command import Command
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.features.scheduling.built_in_presets import Preset


class SavePreset(Command[None]):
    """Adds a preset, or replaces the one of that name."""

    TYPE = "command.preset.save"

    preset: Preset


class DeletePreset(Command[None]):
    TYPE = "command.preset.delete"

    name: str


class RestorePresets(Command[None]):
    """Puts the built-in presets back as they came. The user's own stay."""

    TYPE = "command.preset.restore"


class RememberSchedule(Command[None]):
    """Keeps an import's pattern for the next one."""

    TYPE = "command.preset.remember"

    schedule: Schedule | None
