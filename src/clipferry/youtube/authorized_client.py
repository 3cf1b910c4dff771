from dataclasses import dataclass
from typing import Any, Protocol

from requests import Response

from clipferry.domain.queue.quota import Bucket
from clipferry.domain.server_clock import ServerClock
from clipferry.engine.platform import Interrupted, Remedy, Spend
from clipferry.youtube import remedies
from clipferry.youtube.addresses import Addresses
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.transport import HttpTransport

Cost = tuple[Bucket, int]


class Bearer(Protocol):
    def get(self, transport: HttpTransport) -> str: ...
    def accepted(self) -> None: ...
    def refused(self, token: str) -> None: ...


@dataclass(frozen=True)
class AuthorizedClient:
    """Sends one channel's requests with its token, and books their quota."""

    transport: HttpTransport
    addresses: Addresses
    token: Bearer
    spend: Spend
    server_clock: ServerClock | None = None

    def call(self, method: str, url: str, data: Any, headers: dict[str, str], cost: Cost | None) -> Response:
        """Only requests on an upload session have no cost."""
        token = self.token.get(self.transport)
        if cost:
            self.spend(*cost)
        asked_at = self.server_clock.moment() if self.server_clock else None
        try:
            response = self.transport.request(
                method, url, data, headers | {"Authorization": f"Bearer {token}"}
            )
            remedies.check(response, on_session=cost is None)
        except Interrupted:
            if cost and not self.transport.has_left:
                self.spend(cost[0], -cost[1])
            raise
        except YouTubeError as error:
            if cost and (error.remedy is Remedy.WAIT_FOR_NETWORK or not self.transport.has_left):
                self.spend(cost[0], -cost[1])
            elif error.remedy is Remedy.REFRESH_TOKEN:
                self.token.refused(token)
            raise
        self.token.accepted()
        if self.server_clock and asked_at:
            self.server_clock.measure(remedies.server_time(response), asked_at)
        return response
