"""How this Cloud project and its channels behave. A change takes effect at the next request."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Rules:
    uploads_per_day: int = 100
    units_per_day: int = 10_000
    channel_daily_cap: int | None = None
    """Uploads that one channel may begin in 24 hours."""

    processing_seconds: float = 0
    final_status: int = 201
    force_private: bool = False
    rejection_reason: str | None = None
    failure_reason: str | None = None

    thumbnails_allowed: bool = True
    long_uploads_status: str = "allowed"
    suspended: set[str] = field(default_factory=set)
    api_enabled: bool = True
    has_channel: bool = True
    grant_scope: bool = True
    """False is a user who unticks YouTube on the consent page."""
    new_playlist_lag: int = 0
    """How many inserts into a new playlist are answered `playlistNotFound`."""

    bytes_per_second: float | None = None
    """For each upload."""
    reply_delay: float = 0
    clock_offset_seconds: float = 0
    """How far the server's clock is ahead of the one that it was given."""
    processed_status: str = "succeeded"
    """The `processingStatus` of a healthy video. YouTube also says `terminated`."""
    new_video_lag_seconds: float = 0
    """For so long after its upload, a video is `videoNotFound` and missing from `videos.list`."""
    list_stubs: bool = False
    """A session shows on the channel from its opening, with a length of 0. If it dies, the stub stays."""
    description_limit_in_bytes: bool = True
    """False counts 5,000 characters, as YouTube's newest pages do."""
    sign_in_seconds: int | None = None
    """The life of each new refresh token. An app in “Testing” gets 7 days."""
