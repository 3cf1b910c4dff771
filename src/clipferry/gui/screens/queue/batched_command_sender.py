"""Sends the queue's commands in the order given, and a long one slice by slice."""

from collections import deque
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer

from clipferry.bus.command import Command
from clipferry.bus.results import Changed
from clipferry.domain.problems import Problem
from clipferry.features.queueing import command_batches
from clipferry.gui.common.session import Session

Then = Callable[[Changed], object]


class BatchedCommandSender(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._waiting: deque[tuple[Command[Changed], Then | None]] = deque()
        self._slices: deque[Command[Changed]] = deque()
        self._results: list[Changed] = []
        self._rest = QTimer(self, singleShot=True, interval=command_batches.REST_MS)
        self._rest.timeout.connect(self._send_slice)

    def send(self, command: Command[Changed], clips: int, then: Then | None = None) -> None:
        """`clips` is about how many it concerns."""
        if clips <= command_batches.SLICE and not self._waiting:
            self._session.send(command, then)
            return
        self._waiting.append((command, then))
        if len(self._waiting) == 1:
            self._cut()

    def _cut(self) -> None:
        cutting = partial(command_batches.batches_of, self._waiting[0][0], self._session.app.queries)
        self._session.compute(cutting, self._begin, self._give_up)

    def _begin(self, commands: list[Command[Changed]]) -> None:
        self._slices, self._results = deque(commands), []
        self._send_slice()

    def _send_slice(self) -> None:
        if not self._session.is_closed:
            self._session.send(self._slices.popleft(), self._take, self._give_up)

    def _take(self, result: Changed) -> None:
        self._results.append(result)
        if self._slices:
            self._rest.start()
        elif then := self._move_on():
            then(command_batches.total_of(self._results))

    def _give_up(self, problem: Problem) -> None:
        self._move_on()
        self._session.tell(problem)

    def _move_on(self) -> Then | None:
        _, then = self._waiting.popleft()
        if self._waiting:
            self._cut()
        return then
