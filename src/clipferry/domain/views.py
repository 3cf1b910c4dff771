from datetime import datetime, timedelta
from typing import NamedTuple

KEEP_VIEWS = timedelta(days=30)
"""YouTube's developer policies allow no longer."""


class Views(NamedTuple):
    """As YouTube gave them. Its policies forbid working any other figure out from these."""

    views: int | None
    likes: int | None
    fetched_at: datetime
