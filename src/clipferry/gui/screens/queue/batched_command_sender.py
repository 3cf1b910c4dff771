"""Sends the queue's commands in the order given, and a long one slice by slice."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import wait
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from clipferry.bus.command import Command
from clipferry.bus.results import Changed
from clipferry.domain.problems import Problem
from clipferry.domain.unsaved_work import LongWrite
from clipferry.features.queueing import command_batches
from clipferry.features.queueing.text import action_progress
from clipferry.features.queueing.write_pacer import WritePacer
from clipferry.gui.common.long_writes import LongWrites
from clipferry.gui.common.session import Session

Then = Callable[[Changed], object]
_LONGEST_FINISH_SECONDS = 60


class BatchedCommandSender(QObject):
    """One for a session, from `Session.shared`."""

    progressed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._waiting: deque[tuple[Command[Changed], Then | None]] = deque()
        self._slices: deque[Command[Changed]] = deque()
        self._results: list[Changed] = []
        self._first_slice: Command[Changed] | None = None
        self._total = 0
        self._mark_running = partial(session.shared(LongWrites).set_running, LongWrite.BULK_ACTION)
        self._pacer = WritePacer()
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._send_slice)
        session.closing.connect(self._finish_unsliced)

    @property
    def progress(self) -> tuple[str, float] | None:
        """How far a long command has come, in words and as a fraction."""
        if not (self._slices and self._first_slice):
            return None
        done = command_batches.clips_done(len(self._results), self._total)
        return action_progress(self._first_slice, done, self._total, self._session.words), done / self._total

    def send(self, command: Command[Changed], clips: int | None = None, then: Then | None = None) -> None:
        """`clips` is about how many it concerns, where that is known."""
        if clips is not None and clips <= command_batches.SLICE and not self._waiting:
            self._session.send(command, then)
            return
        if clips:
            # The last action's result would pass for this one's.
            self._session.told.emit(None)
        self._waiting.append((command, then))
        if len(self._waiting) == 1:
            self._cut()

    def _cut(self) -> None:
        cutting = partial(command_batches.batches_of, self._waiting[0][0], self._session.app.queries)
        self._session.compute(cutting, self._begin, self._give_up)

    def _begin(self, commands: list[Command[Changed]]) -> None:
        self._slices, self._results, self._first_slice = deque(commands), [], commands[0]
        if len(commands) > 1:
            self._mark_running(True)
        self._total, self._pacer = sum(map(command_batches.size_of, commands)), WritePacer()
        self._send_slice()

    def _send_slice(self) -> None:
        if not self._session.is_closed:
            self._session.send(self._slices.popleft(), self._take, self._give_up)
            self.progressed.emit()

    def _take(self, result: Changed) -> None:
        self._results.append(result)
        if self._slices:
            self._rest.start(round(1000 * self._pacer.next_rest()))
        elif then := self._move_on():
            then(command_batches.total_of(self._results))

    def _give_up(self, problem: Problem) -> None:
        self._move_on()
        self._session.tell(problem)

    def _finish_unsliced(self) -> None:
        """Or quitting right after “Cancel all” would leave the rest to be uploaded at the next start."""
        while self._waiting:
            command, _ = self._waiting.popleft()
            wait([self._session.app.send(command)], _LONGEST_FINISH_SECONDS)
        self._mark_running(False)

    def _move_on(self) -> Then | None:
        _, then = self._waiting.popleft()
        self._slices.clear()
        self.progressed.emit()
        if self._waiting:
            self._cut()
        else:
            self._mark_running(False)
        return then
