"""Where requests may go. A token is sent to Google or to this computer, and nowhere else."""

import os
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from clipferry.domain.problems import Refusal, accounts

_GOOGLE_ROOT = "https://youtube.googleapis.com"
_GOOGLE_DOMAINS = (".googleapis.com", ".google.com")


def _plain(url: str) -> SplitResult | None:
    """None for an address whose host two parsers might read differently."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.hostname and parts.port != 0 and not set(parts.netloc) & set("@\\ %"):
            return parts
    return None


def is_loopback(url: str) -> bool:
    parts = _plain(url)
    if not parts or parts.scheme not in ("http", "https"):
        return False
    with suppress(ValueError):
        return parts.hostname == "localhost" or ip_address(parts.hostname or "").is_loopback
    return False


def is_google(url: str) -> bool:
    parts = _plain(url)
    return bool(parts and parts.scheme == "https" and (parts.hostname or "").endswith(_GOOGLE_DOMAINS))


class Addresses(NamedTuple):
    api_root: Callable[[], str]
    """A function, since the practice channel may have to move to another port."""
    is_practice: bool = False

    @classmethod
    def from_environment(cls) -> "Addresses":
        root = os.environ.get("CLIPFERRY_API_URL", "").strip().rstrip("/")
        if root and not is_loopback(root):
            raise Refusal(accounts.BAD_API_URL())
        return cls(lambda: root or _GOOGLE_ROOT)

    def session(self, location: str) -> str | None:
        """The address to use for a session URI that the server named, or None if it is not ours to use."""
        root = self.api_root()
        if not is_loopback(root):
            return location if is_google(location) else None
        here = urlsplit(root)
        return (
            urlsplit(location)._replace(scheme=here.scheme, netloc=here.netloc).geturl()
            if is_loopback(location)
            else None
        )

    def video(self, video_id: str) -> str:
        return f"{self.api_root()}/watch?v={video_id}" if self.is_practice else f"https://youtu.be/{video_id}"

    def studio(self, channel_id: str) -> str:
        return (
            self.api_root() if self.is_practice else f"https://studio.youtube.com/channel/{channel_id}/videos"
        )
