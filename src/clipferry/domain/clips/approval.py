"""The bytes that a manager approved."""

from pydantic import AwareDatetime

from clipferry.domain.value import Value

CLIP = ""
"""The key of the video itself among the digests."""


class Approval(Value):
    at: AwareDatetime
    digests: dict[str, str] = {}  # noqa: RUF012 (pydantic copies it)
    """SHA-256, by each picture's or caption's path as in `Extras`. Only of files that were read."""
