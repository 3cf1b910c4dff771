"""Passes a connection from one clip to the next, which saves a handshake and TCP's slow start."""

from collections import deque

from clipferry.engine.context import Context
from clipferry.engine.platform import Transport


class ConnectionPool:
    """Any thread may keep one. Only the orchestrator's takes or closes them."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._transports: deque[Transport] = deque()

    def keep(self, transport: Transport) -> None:
        transport.hand_over()
        self._transports.append(transport)

    def take(self) -> Transport:
        while self._transports:
            transport = self._transports.popleft()
            if (
                not transport.interrupted.is_set()
                and transport.stall_seconds == self._context.settings().upload.stall_seconds
            ):
                return transport
            transport.close()
        return self._context.platform.new_transport()

    def close(self) -> None:
        while self._transports:
            self._transports.popleft().close()
