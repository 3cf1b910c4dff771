"""The database's side of webhooks. Their addresses and secrets are in the vault."""

from collections.abc import Collection
from dataclasses import fields
from datetime import datetime

from sqlalchemy import delete, func, insert, select, update

from clipferry.domain.problems import Problem
from clipferry.features.webhooks.model import Delivery, Webhook, WebhookView
from clipferry.features.webhooks.tables import webhook_deliveries as deliveries
from clipferry.features.webhooks.tables import webhooks
from clipferry.store.repositories.base import Repository

_DELIVERY = select(*(deliveries.c[field.name] for field in fields(Delivery)))


class Subscriptions(Repository):
    def missing(self, wanted: Collection[Webhook]) -> list[Webhook]:
        known = set(self._connection.scalars(select(webhooks.c.id)))
        return [webhook for webhook in wanted if webhook.id not in known]

    def add(self, wanted: Collection[Webhook]) -> None:
        for webhook in self.missing(wanted):
            self._connection.execute(insert(webhooks).values(id=webhook.id, events=" ".join(webhook.events)))

    def remove(self, webhook_id: str) -> None:
        self._connection.execute(delete(webhooks).filter_by(id=webhook_id))

    def view(self, webhook: Webhook) -> WebhookView:
        waiting = select(func.count()).where(deliveries.c.webhook_id == webhook.id).scalar_subquery()
        query = select(waiting, webhooks.c.tried_at, webhooks.c.problem).where(webhooks.c.id == webhook.id)
        standing = self._connection.execute(query).first() or ()
        return WebhookView(webhook.id, webhook.shown_url, webhook.events, *standing)

    def note_try(self, webhook_id: str, problem: Problem | None) -> None:
        noted = update(webhooks).filter_by(id=webhook_id).values(tried_at=self._now, problem=problem)
        self._connection.execute(noted)


class Deliveries(Repository):
    def next_due(self, webhook_id: str) -> Delivery | None:
        """Those with the fewest tries go first, so that one that is always refused holds up no other."""
        is_due = deliveries.c.not_before.is_(None) | (deliveries.c.not_before <= self._now)
        query = _DELIVERY.where(deliveries.c.webhook_id == webhook_id, is_due)
        row = self._connection.execute(query.order_by("attempts", "id").limit(1)).first()
        return Delivery(*row) if row else None

    def put_off(self, delivery: Delivery, until: datetime) -> None:
        later = update(deliveries).filter_by(id=delivery.id, webhook_id=delivery.webhook_id)
        self._connection.execute(later.values(attempts=delivery.attempts + 1, not_before=until))

    def drop(self, delivery: Delivery) -> None:
        self._connection.execute(delete(deliveries).filter_by(id=delivery.id, webhook_id=delivery.webhook_id))
