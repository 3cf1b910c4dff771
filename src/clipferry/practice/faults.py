"""Trouble that the practice server can be told to make."""

import random
import threading
from dataclasses import dataclass

from clipferry.practice.http_messages import ErrorReply, oauth_refusal, refusal

SIGN_IN_CALLS = frozenset({"token", "revoke"})
SESSION_CALLS = frozenset({"upload.send", "upload.query"})


@dataclass(frozen=True)
class Refuse:
    status: int
    reason: str = "backendError"
    message: str = "Backend Error"
    retry_after: float | str | None = None
    domain: str = "global"

    def refusal(self, call: str = "") -> ErrorReply:
        if call in SIGN_IN_CALLS:
            refused = oauth_refusal(self.status, self.reason, self.message)
        else:
            refused = refusal(self.status, self.reason, self.message, self.domain)
        if self.retry_after is not None:
            refused.reply.headers["Retry-After"] = str(self.retry_after)
        return refused


@dataclass(frozen=True)
class HtmlError:
    status: int


@dataclass(frozen=True)
class Portal:
    """A hotel's sign-in page, with status 200. Nothing is done."""


@dataclass(frozen=True)
class Reset:
    """Breaks the connection. Of a video's bytes, whole 256 KiB units are kept."""

    after_bytes: int = 0


@dataclass(frozen=True)
class Stall:
    """Keeps those bytes, then neither reads nor answers. When it ends, the connection is reset."""

    after_bytes: int = 0
    seconds: float | None = None


@dataclass(frozen=True)
class KeepOnly:
    """Reads the whole request, but keeps only its first bytes."""

    bytes: int


@dataclass(frozen=True)
class LoseReply:
    """Does the work, then drops the connection."""

    expire_session: bool = False


@dataclass(frozen=True)
class ExpireSession:
    status: int = 404


@dataclass(frozen=True)
class ExpireToken:
    """The request's access token runs out just as it arrives."""


Fault = Refuse | HtmlError | Portal | Reset | Stall | KeepOnly | LoseReply | ExpireSession | ExpireToken

DAILY_UPLOADS_SPENT = Refuse(
    429,
    "rateLimitExceeded",
    "Quota exceeded for quota metric 'Video Uploads' and limit 'Video Uploads per day' of service "
    "'youtube.googleapis.com' for consumer 'project_number:1'.",
)
UNITS_SPENT = Refuse(
    403,
    "quotaExceeded",
    "The request cannot be completed because you have exceeded your "
    '<a href="/youtube/v3/getting-started#quota">quota</a>.',
    domain="youtube.quota",
)
CHANNEL_CAPPED = Refuse(
    400,
    "uploadLimitExceeded",
    "The user has exceeded the number of videos they may upload.",
    domain="youtube.video",
)


def _suits(fault: Fault, call: str) -> bool:
    match fault:
        case KeepOnly():
            return call == "upload.send"
        case ExpireSession():
            return call in SESSION_CALLS
        case ExpireToken():
            return call not in SIGN_IN_CALLS
        case _:
            return True


def _transient(chance: random.Random, call: str, length: int) -> Fault:
    cut = chance.randrange(max(length, 1))
    faults: list[Fault] = [
        Refuse(500),
        Refuse(503),
        HtmlError(502),
        Portal(),
        Reset(cut),
        Stall(cut, seconds=0.05),
        KeepOnly(cut),
        ExpireSession(chance.choice((404, 410))),
        ExpireToken(),
    ]
    # An authorization code works once, so losing its answer would not be transient.
    if call not in SIGN_IN_CALLS:
        faults += [LoseReply(), Refuse(429, "rateLimitExceeded", "Too many requests.")]
    if call in SESSION_CALLS:
        faults.append(LoseReply(expire_session=True))
    return chance.choice([fault for fault in faults if _suits(fault, call)])


@dataclass
class _Planned:
    call: str
    fault: Fault
    times: int | None
    skip: int


class Faults:
    def __init__(self, calls: frozenset[str]) -> None:
        self.fired = 0
        self.stalled = threading.Event()
        self._calls = calls
        self._lock = threading.Lock()
        self._planned: list[_Planned] = []
        self._rate = 0.0
        self._chance = random.Random(0)
        self._stalls_end = threading.Event()

    def add(self, call: str, fault: Fault, times: int | None = 1, skip: int = 0) -> None:
        """Lets `skip` such calls pass, then spoils `times` of them. Of two faults due, the older fires."""
        if call != "*" and not (call in self._calls and _suits(fault, call)):
            suitable = ", ".join(sorted(name for name in self._calls if _suits(fault, name)))
            raise ValueError(f"{fault} cannot happen to {call!r}. Use one of: *, {suitable}.")
        with self._lock:
            self._planned.append(_Planned(call, fault, times, skip))

    def randomly(self, rate: float, seed: int) -> None:
        with self._lock:
            self._rate, self._chance = rate, random.Random(seed)

    def clear(self) -> None:
        with self._lock:
            self._planned.clear()
            self._rate = 0
        self.end_stalls()

    def end_stalls(self) -> None:
        with self._lock:
            self._stalls_end.set()
            self._stalls_end = threading.Event()
            self.stalled.clear()

    def draw(self, call: str, length: int) -> tuple[Fault | None, threading.Event]:
        """The fault for this request, and the event that ends it if it is a stall."""
        with self._lock:
            fault = None
            for planned in self._planned:
                if planned.call not in ("*", call) or not _suits(planned.fault, call):
                    continue
                if planned.skip:
                    planned.skip -= 1
                elif fault is None and planned.times != 0:
                    fault = planned.fault
                    planned.times = planned.times and planned.times - 1
            if fault is None and self._chance.random() < self._rate:
                fault = _transient(self._chance, call, length)
            self.fired += fault is not None
            return fault, self._stalls_end
