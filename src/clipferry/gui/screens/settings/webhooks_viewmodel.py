from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal

from clipferry.domain.problems import Problem
from clipferry.domain.topics import Topic
from clipferry.features.webhooks import text as say
from clipferry.features.webhooks.commands import AddWebhook, RemoveWebhook, SendWebhookTest, WebhookId
from clipferry.features.webhooks.model import Event, WebhookView
from clipferry.features.webhooks.service import WebhooksService
from clipferry.gui.common.display_values import Action, Note, Option, Question, Tone
from clipferry.gui.common.screen_viewmodel import ReadingViewModel
from clipferry.gui.common.session import Session


class WebhookCard(NamedTuple):
    url: str
    standing: str
    notes: tuple[Note, ...]
    actions: tuple[Action, ...]


class WebhooksViewModel(ReadingViewModel[list[WebhookView]]):
    added = Signal(str)
    """With the secret, which is kept nowhere in the window."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, lambda: lambda: session.app.service(WebhooksService).all())
        self._tests: dict[str, Note] = {}
        self.notes: list[Note] = []
        # The database itself adds a delivery, when a task or a hold changes.
        self.refresh_on(Topic.WEBHOOKS, Topic.TASKS, Topic.LIMITS, Topic.TEAM)

    def set_on_screen(self, is_on_screen: bool) -> None:
        self._tests, self.notes = {}, []
        super().set_on_screen(is_on_screen)

    @property
    def events(self) -> list[Option]:
        return [Option(event, say.event_name(event, self._session.words)) for event in Event]

    @property
    def cards(self) -> list[WebhookCard]:
        return list(map(self._card, self.known or ()))

    def add(self, url: str, events: Iterable[Event]) -> None:
        self._session.send(AddWebhook(url=url, events=tuple(events)), self._added, self._refused)

    def _card(self, webhook: WebhookView) -> WebhookCard:
        session, _ = self._session, self._session.words
        note = self._tests.get(webhook.id) or (session.note(webhook.problem) if webhook.problem else None)
        actions = (
            Action(_("Send a test"), partial(self._test, webhook), "send-outline", webhook.id),
            Action(_("Remove"), partial(self._ask_remove, webhook), "delete-outline", webhook.id),
        )
        return WebhookCard(webhook.url, say.standing(webhook, _), (note,) if note else (), actions)

    def _added(self, result: WebhookId) -> None:
        self.notes = []
        webhooks = self._session.app.service(WebhooksService)
        self._session.compute(partial(webhooks.secret_of, result.id), self.added.emit)
        self.refresh()

    def _refused(self, problem: Problem) -> None:
        self.notes = [self._session.note(problem)]
        self.changed.emit()

    def _test(self, webhook: WebhookView) -> None:
        session, _ = self._session, self._session.words
        sending = Note(_("Sending the test message…"), Tone.PLAIN)
        if self._tests.get(webhook.id) != sending:
            self._tests[webhook.id] = sending
            tested = partial(self._tested, webhook)
            test = SendWebhookTest(webhook_id=webhook.id)
            session.send(test, lambda result: tested(result.problem), tested)
            self.changed.emit()

    def _tested(self, webhook: WebhookView, problem: Problem | None) -> None:
        _ = self._session.words
        good = Note(_("The test message was delivered."), Tone.GOOD)
        self._tests[webhook.id] = self._session.note(problem) if problem else good
        self.refresh()

    def _ask_remove(self, webhook: WebhookView) -> None:
        session, _ = self._session, self._session.words
        remove = partial(session.send, RemoveWebhook(webhook_id=webhook.id), lambda _result: self.refresh())
        text = _("{url} is told nothing more, and its secret is deleted.", url=webhook.url)
        session.asked.emit(Question(_("Remove this webhook?"), text, Action(_("Remove"), remove)))
