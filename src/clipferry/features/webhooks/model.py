"""A webhook tells another program what happened, signed as Standard Webhooks (standardwebhooks.com) says."""

import hashlib
import hmac
import secrets
from base64 import b64decode, b64encode
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from urllib.parse import urlsplit

from pydantic import Field

from clipferry.domain.problems import Problem, Refusal
from clipferry.domain.value import Value
from clipferry.features.webhooks.problems import BAD_ADDRESS

MOST_WEBHOOKS = 10
_LONGEST_ADDRESS = 2000
_SECRET_PREFIX = "whsec_"
_WAIT_SECONDS = (5, 30, 120, 600, 1800, 3600)
_GIVE_UP_AFTER = timedelta(days=3)


class Event(StrEnum):
    UPLOADED = "uploaded"
    FAILED = "failed"
    NEEDS_YOU = "needs_you"


class Webhook(Value):
    """It is kept in the vault whole, since an address is often a secret too."""

    id: str
    url: str = Field(repr=False)
    events: tuple[Event, ...]
    secret: str = Field(repr=False)

    @property
    def shown_url(self) -> str:
        """Without its password and query."""
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}{'?…' if parts.query else ''}"

    def signed_headers(self, message_id: str, body: bytes, now: datetime) -> dict[str, str]:
        timestamp = int(now.timestamp())
        key = b64decode(self.secret.removeprefix(_SECRET_PREFIX))
        signature = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
        return {
            "webhook-id": message_id,
            "webhook-timestamp": str(timestamp),
            "webhook-signature": f"v1,{b64encode(signature).decode()}",
        }


@dataclass(frozen=True)
class WebhookView:
    id: str
    url: str
    events: tuple[Event, ...]
    waiting: int = 0
    tried_at: datetime | None = None
    problem: Problem | None = None
    """Of the latest try."""


@dataclass(frozen=True)
class Delivery:
    id: int
    webhook_id: str
    event: Event
    channel_id: str | None
    task_id: str | None
    problem: Problem | None
    at: datetime
    attempts: int

    @property
    def message_id(self) -> str:
        """The same for each try, and for an upload that a restored backup learns of again."""
        about = f"{self.webhook_id} {self.event} {self.channel_id} {self.task_id}"
        if self.event is not Event.UPLOADED:
            about += f" {self.id} {self.at.isoformat()} {self.problem and self.problem.code}"
        return "msg_" + hashlib.sha256(about.encode()).hexdigest()[:32]

    def next_try(self, now: datetime) -> datetime | None:
        """After a try that failed. None is giving up."""
        if now - self.at >= _GIVE_UP_AFTER:
            return None
        return now + timedelta(seconds=_WAIT_SECONDS[min(self.attempts, len(_WAIT_SECONDS) - 1)])


def new_secret() -> str:
    return _SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()


def checked_url(typed: str) -> str:
    url = typed.strip()
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole or len(url) > _LONGEST_ADDRESS or " " in url or not url.isprintable():
        raise Refusal(BAD_ADDRESS(limit=_LONGEST_ADDRESS))
    return url
