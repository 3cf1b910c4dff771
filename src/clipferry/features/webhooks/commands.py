"""Webhooks. A result is stored, so none holds a secret."""

from clipferry.bus.command import Command
from clipferry.features.webhooks.model import Event


class AddWebhook(Command):
    """`id`."""

    TYPE = "command.webhook.add"

    url: str
    events: tuple[Event, ...] = tuple(Event)


class RemoveWebhook(Command):
    """What it has not delivered is dropped. `id`."""

    TYPE = "command.webhook.remove"

    webhook_id: str
