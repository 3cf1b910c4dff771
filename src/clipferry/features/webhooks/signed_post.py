"""One signed POST."""

import json
from datetime import datetime
from typing import Any

import requests

from clipferry import __version__
from clipferry.domain.problems import Problem
from clipferry.features.webhooks.model import Webhook
from clipferry.features.webhooks.problems import NOT_ACCEPTED, NOT_REACHED, UNTRUSTED
from clipferry.http_deadline import call_within
from clipferry.tls import is_untrusted_certificate

_TIMEOUT_SECONDS = 15


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """None is followed. With `allow_redirects=False`, its body would still be read, however long."""


def post(webhook: Webhook, message_id: str, payload: dict[str, Any], now: datetime) -> Problem | None:
    """Returns why it was not delivered, in values that never quote the address."""
    body = json.dumps(payload, ensure_ascii=False).encode(errors="replace")
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"Clipferry/{__version__}",
        **webhook.signed_headers(message_id, body, now),
    }

    def send() -> int:
        with session.post(
            webhook.url, body, headers=headers, timeout=_TIMEOUT_SECONDS, stream=True
        ) as answer:
            return answer.status_code

    try:
        with _Session() as session:
            status = call_within(_TIMEOUT_SECONDS, session, send)
    except (OSError, ValueError) as error:
        return UNTRUSTED() if is_untrusted_certificate(error) else NOT_REACHED(error=type(error).__name__)
    return None if 200 <= status < 300 else NOT_ACCEPTED(status=status)
