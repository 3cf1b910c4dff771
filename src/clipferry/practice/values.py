"""Reads and writes the single values in requests and replies."""

from datetime import UTC, datetime
from typing import Any
from urllib.parse import parse_qs, urlsplit


def parse_fields(text: str) -> dict[str, str]:
    return {name: ",".join(values) for name, values in parse_qs(text).items()}


def whole_number(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 20 else None


def text_at(document: dict[str, Any], *keys: str) -> str:
    """The text under these nested keys, or an empty one."""
    found: Any = document
    for key in keys:
        found = found.get(key) if isinstance(found, dict) else None
    return found if isinstance(found, str) else ""


def is_loopback(url: str) -> bool:
    try:
        return url.isprintable() and urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")
    except ValueError:
        return False


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
