"""All that the engine asks of a video site. `youtube/platform.py` is the one that there is."""

import threading
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from enum import Enum, auto
from typing import Protocol

from clipferry.domain.channel import Channel
from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.problems import Problem, Refusal
from clipferry.domain.queue.quota import Bucket
from clipferry.domain.queue.upload_match import Video
from clipferry.engine.steps.outcome import StepOutcome
from clipferry.store.repositories.jobs import Job
from clipferry.store.repositories.tasks import Task

Spend = Callable[[Bucket, int], None]
"""Books a request's quota before it leaves, and takes it back if it never left. It may raise, to stop it."""


class Remedy(Enum):
    """What the engine does about a failed request."""

    RETRY = auto()
    """After a back-off. An upload asks its session what it has before it sends again."""
    WAIT_FOR_NETWORK = auto()
    """The request never reached the server."""
    DOUBT_SESSION = auto()
    """A session's refusal that the server calls permanent. If it is repeated, the session is lost."""
    RESTART_SESSION = auto()
    REFRESH_TOKEN = auto()
    SIGN_IN = auto()
    PARK_UPLOADS = auto()
    PARK_UNITS = auto()
    ENABLE_API = auto()
    PARK_CHANNEL = auto()
    AWAIT_REINSTATEMENT = auto()
    AWAIT_VIDEO = auto()
    """Usual in a video's first minutes, and final after them. The write may have happened all the same."""
    FIX_CLIP = auto()
    GIVE_UP = auto()
    """This request will never succeed as it is."""


class PlatformError(Refusal):
    """A request that failed, and what to do about it."""

    def __init__(
        self,
        remedy: Remedy,
        problem: Problem,
        status: int = 0,
        reason: str = "",
        retry_after: float | None = None,
    ) -> None:
        super().__init__(problem)
        self.remedy = remedy
        self.status = status
        self.reason = reason or str(status or problem.code)
        self.retry_after = retry_after


class Interrupted(Exception):
    """The work was cut off on purpose. Not an OSError, which would be taken for a network fault."""


class Transport(Protocol):
    """One thread's connections, which another thread can cut."""

    stall_seconds: float
    interrupted: threading.Event
    good_until: float
    """When its lease ends. By the wall clock, which runs on while the computer sleeps."""

    def check(self) -> None:
        """Raises `Interrupted` once it has been cut, or its lease has ended."""

    def interrupt(self) -> None: ...
    def hand_over(self) -> None: ...
    def close(self) -> None: ...


class UploadBody(Protocol):
    """The file from the session's offset on, read as it is sent."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[memoryview]: ...


class UploadSession(Protocol):
    """Makes one video at most. After each call it has a `video_id`, or `must_ask`, or knows its `offset`."""

    uri: str
    offset: int
    video_id: str | None
    must_ask: bool
    retry_after: float | None

    def open(self, metadata: Metadata) -> datetime | None:
        """Spends an upload, and returns the server's time."""

    def ask(self) -> None:
        """Learns what the server has."""

    def send(self, body: UploadBody) -> None: ...


class ChannelClient(Protocol):
    """Signed-in requests for one channel. They raise `PlatformError` or `Interrupted`."""

    def new_session(self, size: int) -> UploadSession:
        """One that is not open yet."""

    def resume_session(self, size: int, uri: str) -> UploadSession:
        """A saved one, once it has been asked what it has."""

    def my_channel(self) -> Channel:
        """The cheapest request that needs the sign-in."""

    def uploads_since(self, channel: Channel, since: datetime | None) -> list[str]:
        """The ids of the newest uploads, among which a clip is looked for after a lost reply."""

    def videos(self, ids: Sequence[str]) -> list[Video]:
        """Those that exist."""

    def server_time(self) -> datetime:
        """It costs no quota, and sets the `Context`'s `server_clock`."""

    def run_steps(self, batch: Sequence[tuple[Job, Task]]) -> list[StepOutcome]:
        """Does jobs of one kind, and returns an outcome for each."""


class Platform(Protocol):
    chunk_bytes: int
    """The size of each request, where uploads are set to go in chunks."""
    read_back_batch: int
    """How many videos one request can read back."""

    def new_transport(self) -> Transport: ...
    def channel(self, channel_id: str, transport: Transport, spend: Spend) -> ChannelClient: ...
    def video_url(self, video_id: str) -> str: ...

    def forget_token(self, channel_id: str) -> None:
        """The channel's next request starts from its stored sign-in."""
