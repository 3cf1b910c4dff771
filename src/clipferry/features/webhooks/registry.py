"""The vault says which webhooks are this machine's. The database only follows it."""

from clipferry.bus.envelope import new_id
from clipferry.domain.problems import Refusal
from clipferry.features.webhooks import model
from clipferry.features.webhooks.commands import AddWebhook, RemoveWebhook, WebhookId
from clipferry.features.webhooks.model import Event, Webhook
from clipferry.features.webhooks.problems import ADDED_ALREADY, NO_EVENTS, TOO_MANY, UNKNOWN_WEBHOOK
from clipferry.features.webhooks.repository import Subscriptions
from clipferry.store.database import Database
from clipferry.store.files.vault import Vault
from clipferry.store.write_locks import Turn

_KIND = "webhook"
_SHORTEST_ID = 4


class WebhookRegistry:
    def __init__(self, database: Database, vault: Vault) -> None:
        self._database = database
        self._vault = vault

    def all(self) -> list[Webhook]:
        return sorted(map(Webhook.model_validate, self._vault.all(_KIND)), key=lambda webhook: webhook.url)

    def find(self, id_or_start: str) -> Webhook:
        found = [webhook for webhook in self.all() if webhook.id.startswith(id_or_start)]
        if len(found) != 1 or len(id_or_start) < _SHORTEST_ID:
            raise Refusal(UNKNOWN_WEBHOOK(id=id_or_start))
        return found[0]

    def add(self, command: AddWebhook) -> WebhookId:
        url, others = model.checked_url(command.url), self.all()
        if not (events := tuple(event for event in Event if event in command.events)):
            raise Refusal(NO_EVENTS())
        if any(other.url == url for other in others):
            raise Refusal(ADDED_ALREADY())
        if len(others) >= model.MOST_WEBHOOKS:
            raise Refusal(TOO_MANY(limit=model.MOST_WEBHOOKS))
        webhook = Webhook(id=new_id(), url=url, events=events, secret=model.new_secret())
        with self._database.write(*Turn) as tx:
            tx.using(Subscriptions).add([webhook])
            self._vault.put(f"{_KIND}:{webhook.id}", webhook.model_dump(mode="json"))
        return WebhookId(id=webhook.id)

    def remove(self, command: RemoveWebhook) -> WebhookId:
        webhook = self.find(command.webhook_id)
        with self._database.write(*Turn) as tx:
            tx.using(Subscriptions).remove(webhook.id)
            self._vault.remove(f"{_KIND}:{webhook.id}")
        return WebhookId(id=webhook.id)

    def subscribed(self) -> list[Webhook]:
        """All of them, made known again to a database that was restored, or is a team's by now."""
        if own := self.all():
            with self._database.read() as tx:
                missing = tx.using(Subscriptions).missing(own)
            if missing:
                with self._database.write(*Turn) as tx:
                    tx.using(Subscriptions).add(self.all())
        return own
