"""Webhooks. A result is stored, so none holds a secret."""

from clipferry.bus.command import Command
from clipferry.domain.problems import Problem
from clipferry.domain.value import Value
from clipferry.features.webhooks.model import Event


class WebhookId(Value):
    id: str


class AddWebhook(Command[WebhookId]):
    TYPE = "command.webhook.add"

    url: str
    events: tuple[Event, ...] = tuple(Event)


class RemoveWebhook(Command[WebhookId]):
    """What it has not delivered is dropped."""

    TYPE = "command.webhook.remove"

    webhook_id: str


class WebhookTested(Value):
    problem: Problem | None
    """Why the message was not delivered."""


class SendWebhookTest(Command[WebhookTested]):
    """Sends one message, once, and waits for the answer."""

    TYPE = "command.webhook.test"

    webhook_id: str
