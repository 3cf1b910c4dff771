"""What the practice server remembers: one small JSON file for each record, replaced atomically."""

import hashlib
import json
import secrets
import string
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, Field

from clipferry.file_lock_retry import retry_on_file_lock
from clipferry.practice.http_messages import Json
from clipferry.practice.rules import Rules


def new_id(length: int, prefix: str = "") -> str:
    return prefix + "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(length))


def write_atomically(path: Path, content: bytes) -> None:
    unfinished = path.with_name(path.name + ".part")
    unfinished.write_bytes(content)
    retry_on_file_lock(lambda: unfinished.replace(path))


class Record(BaseModel):
    id: str
    order: int
    folder: Path = Field(exclude=True, repr=False)

    def file(self, suffix: str) -> Path:
        return self.folder / f"{self.id}.{suffix}"

    def save(self) -> None:
        write_atomically(self.file("json"), self.model_dump_json().encode())


class CaptionRecord(BaseModel):
    id: str
    language: str
    name: str
    text: str


class VideoRecord(Record):
    channel_id: str
    resource: Json
    """As stored, with the fields that the API never returns."""
    notify_subscribers: bool = True
    size: int = 0
    was_public: bool = False
    thumbnail_type: str | None = None
    captions: list[CaptionRecord] = []
    comments: list[str] = []
    views: int = 0
    likes: int | None = 0
    """None where the owner hides them."""

    @property
    def path(self) -> Path:
        return self.file("video")

    @property
    def sha256(self) -> str:
        with self.path.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest()

    @property
    def thumbnail(self) -> bytes | None:
        return self.file("thumbnail").read_bytes() if self.thumbnail_type else None


class SessionRecord(Record):
    channel_id: str
    video_id: str
    """Chosen at the start, so that a crash at the end cannot make two videos."""
    opened_at: datetime
    metadata: Json
    notify_subscribers: bool
    total: int
    confirmed: int = 0
    """Where the last unbroken request ended."""
    answer: Json | None = None
    gone_status: int | None = None
    has_stub: bool = False
    turn: int = Field(default=0, exclude=True)
    """Counts its requests. Only the newest may write."""


class PlaylistRecord(Record):
    channel_id: str
    title: str
    privacy: str = "private"
    video_ids: list[str] = []
    lag: int = 0


class ConsentRecord(Record):
    """Its id is the authorization code."""

    channel_id: str
    scope: str
    redirect_uri: str
    challenge: str


class GrantRecord(Record):
    channel_id: str
    scope: str
    refresh_token: str
    access_tokens: dict[str, datetime] = {}
    ends_at: datetime | None = None


class QuotaDay(Record):
    uploads: int = 0
    units: int = 0


Kept = TypeVar("Kept", bound=Record)


class RecordStore(Generic[Kept]):
    """The records of one kind, oldest first."""

    def __init__(self, folder: Path, kind: type[Kept]) -> None:
        self.folder = folder
        self._kind = kind
        folder.mkdir(parents=True, exist_ok=True)
        records = []
        for path in folder.glob("*.json"):
            # A power cut can leave an empty file, which must not close the channel.
            with suppress(ValueError):
                records.append(kind(**json.loads(path.read_bytes()), folder=folder))
        self._records = {record.id: record for record in sorted(records, key=lambda record: record.order)}
        self._last_order = max((record.order for record in records), default=0)

    def all(self) -> list[Kept]:
        return list(self._records.values())

    def get(self, record_id: str) -> Kept | None:
        return self._records.get(record_id)

    def add(self, record_id: str, **fields: Any) -> Kept:
        self._last_order += 1
        record = self._kind(id=record_id, order=self._last_order, folder=self.folder, **fields)
        record.save()
        self._records[record_id] = record
        return record

    def remove(self, record: Kept) -> None:
        retry_on_file_lock(lambda: record.file("json").unlink(missing_ok=True))
        del self._records[record.id]


class ServerState:
    """Whoever reads or changes a shelf holds `lock`, and never waits for the network meanwhile."""

    def __init__(self, folder: Path, now: Callable[[], datetime]) -> None:
        self._clock = now
        self.rules = Rules()
        self.lock = threading.RLock()
        self.videos = RecordStore(folder / "videos", VideoRecord)
        self.sessions = RecordStore(folder / "sessions", SessionRecord)
        self.playlists = RecordStore(folder / "playlists", PlaylistRecord)
        self.consents = RecordStore(folder / "consents", ConsentRecord)
        self.grants = RecordStore(folder / "grants", GrantRecord)
        self.quota_days = RecordStore(folder / "quota", QuotaDay)

    def now(self) -> datetime:
        return self._clock() + timedelta(seconds=self.rules.clock_offset_seconds)
