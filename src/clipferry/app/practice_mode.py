"""Points the app at the practice channel, which it then signs in to and uploads to as it would to YouTube."""

import threading
from contextlib import closing, suppress
from pathlib import Path

from clipferry.domain.channel import OAuthClient
from clipferry.practice import identity
from clipferry.practice.host import PracticeHost
from clipferry.youtube.addresses import Addresses
from clipferry.youtube.client_file import client_from
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.transport import HttpTransport


class PracticeMode:
    def __init__(self, folder: Path) -> None:
        self._host = PracticeHost(folder)
        self.addresses = Addresses(lambda: self._host.url, is_practice=True)

    def client(self) -> OAuthClient:
        return client_from(identity.client_config(self._host.url), "practice")

    def approve(self, consent_url: str) -> None:
        """Does what the user would do in the browser."""

        def browse() -> None:
            with closing(HttpTransport(stall_seconds=10)) as transport, suppress(YouTubeError):
                consent = transport.request("GET", f"{consent_url}&login_hint={identity.CHANNELS[0].id}")
                transport.request("GET", consent.headers["Location"])

        threading.Thread(target=browse, daemon=True).start()

    def stop(self) -> None:
        self._host.stop()
