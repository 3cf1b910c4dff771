"""Passes a connection from one clip to the next, which saves a handshake and TCP's slow start."""

from collections import deque

from clipferry.engine.context import Context
from clipferry.youtube.transport import HttpTransport


class ConnectionPool:
    """Any thread may keep one. Only the orchestrator's takes or closes them."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._wires: deque[HttpTransport] = deque()

    def keep(self, wire: HttpTransport) -> None:
        wire.hand_over()
        self._wires.append(wire)

    def take(self) -> HttpTransport:
        while self._wires:
            wire = self._wires.popleft()
            if (
                not wire.interrupted.is_set()
                and wire.stall_seconds == self._context.settings().upload.stall_seconds
            ):
                return wire
            wire.close()
        return self._context.new_transport()

    def close(self) -> None:
        while self._wires:
            self._wires.popleft().close()
