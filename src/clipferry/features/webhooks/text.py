"""A webhook in words, for the window and the terminal alike."""

from clipferry.features.webhooks.model import Event, WebhookView
from clipferry.i18n.translator import Translator


def event_name(event: Event, _: Translator) -> str:
    return {
        Event.UPLOADED: _("A clip is uploaded"),
        Event.FAILED: _("A clip has failed"),
        Event.NEEDS_YOU: _("Something needs you"),
    }[event]


def standing(webhook: WebhookView, _: Translator) -> str:
    parts = [event_name(event, _) for event in webhook.events]
    if webhook.tried_at and not webhook.problem:
        parts.append(_("Last delivered {time}", time=_.time(webhook.tried_at)))
    if webhook.waiting:
        parts.append(_("Waiting to be sent: {count}", count=webhook.waiting))
    return " · ".join(parts)
