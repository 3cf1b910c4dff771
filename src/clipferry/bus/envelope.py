from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, ClassVar, Literal, Self
from uuid import uuid4

from pydantic import Field, SerializeAsAny, model_validator

from clipferry import __version__
from clipferry.discovery import feature_modules
from clipferry.domain.value import Value


class Priority(StrEnum):
    CRITICAL = "critical"
    HIGH = "high"
    NORMAL = "normal"
    LOW = "low"


def new_id() -> str:
    return str(uuid4())


class Payload(Value):
    """The body of a message. Each subclass with a `TYPE` is one type of message."""

    TYPE: ClassVar[str]
    PRIORITY: ClassVar[Priority] = Priority.NORMAL
    DESTINATION: ClassVar[str] = "broadcast"

    def supersedes(self) -> str | None:
        """Of the waiting messages of one type that return the same key, only the latest is kept."""
        return None

    def replacing(self, waiting: Self) -> Self:
        """What is delivered when this supersedes a waiting message."""
        return self

    @classmethod
    def of_type(cls, message_type: str) -> "type[Payload] | None":
        """A stored message may be of a feature that this process has not loaded yet."""
        feature_modules("commands")
        return cls._loaded_of_type(message_type)

    @classmethod
    def _loaded_of_type(cls, message_type: str) -> "type[Payload] | None":
        if getattr(cls, "TYPE", None) == message_type:
            return cls
        return next(filter(None, (kind._loaded_of_type(message_type) for kind in cls.__subclasses__())), None)


class Origin(Value):
    user_id: str = ""
    session_id: str = ""
    version: str = __version__


class Envelope(Value):
    id: str = Field(default_factory=new_id)
    timestamp: datetime
    type: str
    source: str
    destination: str
    correlation_id: str = Field(default_factory=new_id)
    reply_to: str | None = None
    priority: Priority = Priority.NORMAL
    ttl: float | None = None
    """Seconds after which the message is dropped unread."""
    metadata: Origin = Origin()

    def has_expired(self, now: datetime) -> bool:
        return self.ttl is not None and now > self.timestamp + timedelta(seconds=self.ttl)


class Message(Value):
    schema_version: Literal["1.0"] = "1.0"
    envelope: Envelope
    payload: SerializeAsAny[Payload]

    @model_validator(mode="before")
    @classmethod
    def _read_payload_by_type(cls, raw: Any) -> Any:
        if not isinstance(raw, dict) or not isinstance(raw.get("payload"), dict):
            return raw
        envelope = Envelope.model_validate(raw.get("envelope"))
        kind = Payload.of_type(envelope.type)
        if kind is None:
            raise ValueError(f"unknown message type {envelope.type!r}")
        return {**raw, "envelope": envelope, "payload": kind.model_validate(raw["payload"])}

    @classmethod
    def of(cls, payload: Payload, source: str, now: datetime, **envelope: Any) -> "Message":
        defaults = {"destination": payload.DESTINATION, "priority": payload.PRIORITY}
        return cls(
            envelope=Envelope(timestamp=now, type=payload.TYPE, source=source, **defaults | envelope),
            payload=payload,
        )
