"""An in-process priority bus. Any thread may publish; the orchestrator's thread drains."""

import heapq
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from fnmatch import fnmatchcase
from itertools import count
from typing import Any

from loguru import logger
from pydantic import ValidationError

from clipferry.bus.command import Command, R
from clipferry.bus.envelope import Message, Payload, Priority
from clipferry.bus.responses import Ack, Error, Response, Success
from clipferry.domain.clock import Clock
from clipferry.domain.problems import Refusal, data, uploads

Handler = Callable[[Message], dict[str, Any] | None]
Spawn = Callable[[Callable[[], None]], None]
DeadLetters = Callable[[Message, str], None]
_Request = tuple[Command[Any], Future[Any]]

RETRY_DELAYS = tuple(timedelta(seconds=seconds) for seconds in (0.1, 0.4, 1.6))
_RANKS = {priority: rank for rank, priority in enumerate(Priority)}


@dataclass(frozen=True, eq=False)
class _Subscription:
    pattern: str
    destination: str | None
    handler: Handler
    answers: bool
    spawn: Spawn | None

    def wants(self, message: Message) -> bool:
        envelope = message.envelope
        return fnmatchcase(envelope.type, self.pattern) and self.destination in (None, envelope.destination)


@dataclass
class _Delivery:
    message: Message
    only_to: _Subscription | None = None
    crashes: int = 0


class Bus:
    def __init__(
        self, clock: Clock, dead_letters: DeadLetters, load_handler: Callable[[str], None] = lambda _: None
    ) -> None:
        """`load_handler` is given the type of a command that nobody serves yet, and may call `serve`."""
        self._clock = clock
        self._dead_letters = dead_letters
        self._changed = threading.Condition()
        self._sequence = count()
        self._ready: list[tuple[int, int, _Delivery]] = []
        self._delayed: list[tuple[datetime, int, _Delivery]] = []
        self._latest: dict[tuple[str, str], _Delivery] = {}
        self._subscriptions: tuple[_Subscription, ...] = ()
        self._requests: dict[str, list[_Request]] = {}
        self._woken = False
        self._load_handler = load_handler

    @property
    def has_delayed(self) -> bool:
        """Whether a delivery that crashed waits for its next try."""
        return bool(self._delayed)

    def subscribe(self, pattern: str, handler: Handler, destination: str | None = None) -> Callable[[], None]:
        """Hears each message whose type matches a pattern such as `event.task.*`. Returns its undoing."""
        return self._add(_Subscription(pattern, destination, handler, answers=False, spawn=None))

    def serve(self, message_type: str, handler: Handler, spawn: Spawn | None = None) -> None:
        """Answers a type of request with what `handler` returns or refuses. A slow one runs by `spawn`."""
        self._add(_Subscription(message_type, None, handler, answers=True, spawn=spawn))

    def publish(self, payload: Payload, source: str, **envelope: Any) -> None:
        self.post(Message.of(payload, source, self._clock(), **envelope))

    def request(self, command: Command[R], source: str, **envelope: Any) -> Future[R]:
        """The future holds the result, or a `Refusal`. Its callbacks run on the draining thread."""
        message = Message.of(command, source, self._clock(), reply_to=source, **envelope)
        answer: Future[R] = Future()
        with self._changed:
            self._requests.setdefault(message.envelope.id, []).append((command, answer))
        self.post(message)
        return answer

    def post(self, message: Message) -> None:
        with self._changed:
            if (key := _superseding_key(message)) in self._latest:
                waiting = self._latest[key]
                payload = message.payload.replacing(waiting.message.payload)
                waiting.message = message.model_copy(update={"payload": payload})
                return
            delivery = _Delivery(message)
            if key:
                self._latest[key] = delivery
            self._push(delivery)

    def wake(self) -> None:
        with self._changed:
            self._woken = True
            self._changed.notify_all()

    def wait(self, seconds: float) -> None:
        """Returns when there is something to drain, on `wake`, or after so long."""
        with self._changed:
            self._changed.wait_for(lambda: self._ready or self._woken, seconds)
            self._woken = False

    def drain(self) -> None:
        while delivery := self._pop():
            message = delivery.message
            if message.envelope.has_expired(self._clock()):
                for _, answer in self._take_requests(message.envelope.id):
                    answer.cancel()
                continue
            if isinstance(message.payload, Success | Error) and not delivery.only_to:
                self._resolve(message.payload)
            takers = [delivery.only_to] if delivery.only_to else self._takers(message)
            if message.envelope.reply_to and not delivery.only_to and not any(s.answers for s in takers):
                self._refuse(message, Refusal(data.UNKNOWN_COMMAND(type=message.envelope.type)))
            for subscription in takers:
                self._hand_over(replace(delivery, only_to=subscription), subscription)

    def _takers(self, message: Message) -> list[_Subscription]:
        kind = message.envelope.type
        servers = (s for s in self._subscriptions if s.answers and s.wants(message))
        if kind.startswith("command.") and not any(servers):
            self._load_handler(kind)
        return [s for s in self._subscriptions if s.wants(message)]

    def _add(self, subscription: _Subscription) -> Callable[[], None]:
        def remove() -> None:
            with self._changed:
                self._subscriptions = tuple(s for s in self._subscriptions if s is not subscription)

        with self._changed:
            self._subscriptions += (subscription,)
        return remove

    def _push(self, delivery: _Delivery) -> None:
        rank = _RANKS[delivery.message.envelope.priority]
        heapq.heappush(self._ready, (rank, next(self._sequence), delivery))
        self._changed.notify_all()

    def _pop(self) -> _Delivery | None:
        with self._changed:
            # A delay beyond the longest means that the clock has been put back.
            longest = max(RETRY_DELAYS)
            while self._delayed and not timedelta() < self._delayed[0][0] - self._clock() <= longest:
                self._push(heapq.heappop(self._delayed)[-1])
            if not self._ready:
                return None
            delivery = heapq.heappop(self._ready)[-1]
            if (key := _superseding_key(delivery.message)) and not delivery.only_to:
                del self._latest[key]
            return delivery

    def _hand_over(self, delivery: _Delivery, subscription: _Subscription) -> None:
        if subscription.spawn is None:
            self._deliver(delivery, subscription)
        else:
            self._respond(delivery.message, Ack(request_id=delivery.message.envelope.id))
            subscription.spawn(lambda: self._deliver(delivery, subscription))

    def _deliver(self, delivery: _Delivery, subscription: _Subscription) -> None:
        message = delivery.message
        envelope = message.envelope
        with logger.contextualize(message_id=envelope.id, correlation_id=envelope.correlation_id):
            try:
                result = subscription.handler(message)
            except Refusal as refusal:
                if subscription.answers:
                    self._refuse(message, refusal)
            except Exception as crash:
                logger.exception("handler.crashed", type=envelope.type)
                self._retry_or_bury(delivery, subscription, type(crash).__name__)
            else:
                if subscription.answers:
                    self._respond(message, Success(request_id=envelope.id, result=result or {}))

    def _retry_or_bury(self, delivery: _Delivery, subscription: _Subscription, error: str) -> None:
        if delivery.crashes < len(RETRY_DELAYS):
            due = self._clock() + RETRY_DELAYS[delivery.crashes]
            again = replace(delivery, crashes=delivery.crashes + 1)
            with self._changed:
                heapq.heappush(self._delayed, (due, next(self._sequence), again))
            return
        try:
            self._dead_letters(delivery.message, error)
        except Exception:
            logger.exception("dead_letter.lost")
        if subscription.answers:
            self._refuse(delivery.message, Refusal(uploads.CRASHED(error=error)))

    def _refuse(self, request: Message, refusal: Refusal) -> None:
        self._respond(request, Error(request_id=request.envelope.id, error=refusal.problem))

    def _respond(self, request: Message, response: Response) -> None:
        envelope = request.envelope
        if envelope.reply_to:
            self.publish(
                response,
                envelope.destination,
                destination=envelope.reply_to,
                correlation_id=envelope.correlation_id,
            )

    def _resolve(self, response: Success | Error) -> None:
        for command, answer in self._take_requests(response.request_id):
            if not answer.set_running_or_notify_cancel():
                continue
            if isinstance(response, Error):
                answer.set_exception(Refusal(response.error))
                continue
            try:
                answer.set_result(command.load_result(response.result))
            except ValidationError as error:
                # A stored result may be damaged, which must not end the draining thread.
                answer.set_exception(Refusal(uploads.CRASHED(error=type(error).__name__)))

    def _take_requests(self, request_id: str) -> list[_Request]:
        with self._changed:
            return self._requests.pop(request_id, [])


def _superseding_key(message: Message) -> tuple[str, str] | None:
    key = message.payload.supersedes()
    return (message.envelope.type, key) if key else None
