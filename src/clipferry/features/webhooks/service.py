"""Keeps webhooks, and delivers to them."""

from datetime import datetime

from clipferry.bus.envelope import new_id
from clipferry.domain.problems import Problem
from clipferry.features.services import Service, Services
from clipferry.features.webhooks.commands import AddWebhook, RemoveWebhook, SendWebhookTest, WebhookTested
from clipferry.features.webhooks.model import Delivery, Webhook, WebhookView
from clipferry.features.webhooks.registry import WebhookRegistry
from clipferry.features.webhooks.repository import Subscriptions
from clipferry.features.webhooks.sender import WebhookSender
from clipferry.features.webhooks.signed_post import post
from clipferry.i18n import json_output
from clipferry.i18n.translator import translator_for

_LAST_DELIVERIES_SECONDS = 5


class WebhooksService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        context = services.context
        self._webhooks = WebhookRegistry(context.database, context.vault)
        self._sender = WebhookSender(context.database, self._webhooks, self._deliver)
        # First, since it returns at once and other rounds may not.
        context.periodic_tasks.insert(0, self._sender.send_due)
        services.router.outside_transaction(AddWebhook, self._webhooks.add)
        services.router.outside_transaction(RemoveWebhook, self._webhooks.remove)
        services.router.on_own_thread(SendWebhookTest, self._test)

    def all(self) -> list[WebhookView]:
        own = self._webhooks.all()
        with self._database.read() as tx:
            return list(map(tx.using(Subscriptions).view, own))

    def secret_of(self, webhook_id: str) -> str:
        """For whoever has just added it."""
        return self._webhooks.find(webhook_id).secret

    def finish(self) -> None:
        """For the process that works the queue and is about to end: a few seconds for what is due."""
        self._sender.finish(_LAST_DELIVERIES_SECONDS)

    def close(self) -> None:
        self._sender.close()

    def _test(self, command: SendWebhookTest) -> WebhookTested:
        webhook, now = self._webhooks.find(command.webhook_id), self._context.clock()
        problem = post(webhook, f"msg_{new_id().replace('-', '')}", _payload("test", now), now)
        with self._database.write() as tx:
            tx.using(Subscriptions).note_try(webhook.id, problem)
        return WebhookTested(problem=problem)

    def _deliver(self, webhook: Webhook, delivery: Delivery) -> Problem | None:
        context, words = self._context, translator_for(self._context.settings())
        tasks = self._services.queries.tasks(ids=[delivery.task_id]) if delivery.task_id else []
        task = next(iter(tasks), None)
        payload = _payload(
            delivery.event,
            delivery.at,
            channel_id=delivery.channel_id,
            task=task and json_output.task(task, words),
            video_url=task and task.video_id and self._services.addresses.video(task.video_id),
            problem=delivery.problem and json_output.problem(delivery.problem, words),
        )
        return post(webhook, delivery.message_id, payload, context.clock())


def _payload(kind: str, at: datetime, **known: object) -> json_output.Json:
    data = dict.fromkeys(("channel_id", "task", "video_url", "problem")) | known
    return {"type": kind, "timestamp": json_output.time(at), "data": data}
