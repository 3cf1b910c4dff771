"""`webhook`."""

from clipferry.cli import shapes
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.features.webhooks import text as say
from clipferry.features.webhooks.commands import AddWebhook, RemoveWebhook, SendWebhookTest
from clipferry.features.webhooks.model import WebhookView
from clipferry.features.webhooks.service import WebhooksService
from clipferry.i18n.translator import Translator


def add(call: Invocation) -> None:
    console, _ = call.console, call.console.words
    added = call.do(AddWebhook(url=call.arguments.url, events=call.arguments.events)).id
    webhook = next(each for each in call.app.service(WebhooksService).all() if each.id == added)
    secret = call.app.service(WebhooksService).secret_of(added)
    console.answer(_as_json(webhook, _) | {"secret": secret})
    if not console.wants_json:
        _show(call, webhook)
        console.say(_("Copy this secret now. It is not shown again."))
        console.say(secret)


def list_webhooks(call: Invocation) -> None:
    console, _, webhooks = call.console, call.console.words, call.app.service(WebhooksService).all()
    console.answer({"webhooks": [_as_json(webhook, _) for webhook in webhooks]})
    if not console.wants_json:
        for webhook in webhooks:
            _show(call, webhook)
        if not webhooks:
            console.say(_("There is no webhook yet."))


def remove(call: Invocation) -> None:
    _ = call.console.words
    call.console.answer(call.do(RemoveWebhook(webhook_id=call.arguments.id)).model_dump())
    call.console.say(_("The webhook is removed."))


def test(call: Invocation) -> Exit:
    console, _ = call.console, call.console.words
    problem = call.do(SendWebhookTest(webhook_id=call.arguments.id)).problem
    console.answer({"delivered": problem is None, "problem": problem and shapes.problem(problem, _)})
    if problem:
        console.refuse(problem)
        return Exit.NEEDS_ATTENTION
    console.say(_("The test message was delivered."))
    return Exit.DONE


def _show(call: Invocation, webhook: WebhookView) -> None:
    console, indent = call.console, " " * 10
    console.say(f"{webhook.id[:8]}  {webhook.url}")
    console.say(indent + say.standing(webhook, console.words))
    if webhook.problem:
        console.problem(webhook.problem, indent)


def _as_json(webhook: WebhookView, words: Translator) -> shapes.Json:
    return {
        "id": webhook.id,
        "url": webhook.url,
        "events": webhook.events,
        "waiting": webhook.waiting,
        "tried_at": shapes.time(webhook.tried_at),
        "problem": webhook.problem and shapes.problem(webhook.problem, words),
    }
