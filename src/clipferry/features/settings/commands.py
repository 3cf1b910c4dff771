"""Commands that change settings."""

from typing import Any

from clipferry.bus.command import Command
from clipferry.bus.envelope import Priority


class SetWorkers(Command[None]):
    TYPE = "command.workers.set"
    PRIORITY = Priority.HIGH

    worker_count: int


class SetSettings(Command[None]):
    TYPE = "command.settings.set"

    values: dict[str, Any]
