"""Caps and times the server's connections, so that idle ones cannot use up the process's open files."""

import asyncio
import socket
from typing import cast

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_CONNECTIONS = 64
REQUEST_SECONDS = 10
ACCEPTED_AT_ONCE = 8
"""asyncio accepts as many as the backlog before the cap is asked about any of them."""
_BACKLOG = 512


class LimitedServer(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # A burst waits in the system's own line, where it takes no open file.
        for listener in sockets or ():
            listener.listen(_BACKLOG)


class LimitedProtocol(H11Protocol):
    """uvicorn's own limits begin to count only once a request has come."""

    _request_timer: asyncio.TimerHandle | None = None
    _waits_since = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_request()
        everyone = cast("set[LimitedProtocol]", self.connections)
        if len(everyone) > MAX_CONNECTIONS:
            # The longest idle goes, so that idle ones lock nobody out. If all are busy, that is this one.
            idle = (each for each in everyone if each._awaits_request or each.flow.write_paused)
            min(idle, key=lambda each: each._waits_since)._drop()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._request_timer:
            self._request_timer.cancel()
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        self._await_request()
        super().on_response_complete()

    @property
    def _awaits_request(self) -> bool:
        return self.cycle is None or self.cycle.response_complete or self.cycle.more_body

    def _await_request(self) -> None:
        if self._request_timer:
            self._request_timer.cancel()
        self._waits_since = self.loop.time()
        self._request_timer = self.loop.call_later(REQUEST_SECONDS, self._time_out)

    def _time_out(self) -> None:
        if self._awaits_request:
            # Unlike `abort`, this lets a long answer reach a slow reader.
            self.transport.close()

    def _drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()
