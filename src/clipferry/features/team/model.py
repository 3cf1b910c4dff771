"""What a team's screens show: members, submissions, the audit trail and the report."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path

from clipferry.domain.clips.extras import Extras
from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.clips.thumbnail import ThumbnailText
from clipferry.domain.problems import Problem
from clipferry.domain.roles import Rights
from clipferry.domain.value import Value

NAME_LIMIT = 60
NOTE_LIMIT = 1000


class Member(Rights):
    """Holds only the roles that whoever asks may know of."""

    name: str
    has_joined: bool
    is_me: bool


class TeamStatus(Value):
    """This computer's place in its team."""

    me: Member
    server: str
    """Host, port and database, with no secret."""
    is_encrypted: bool
    awaiting: int
    to_approve: int
    """Of those: the ones that this member may approve, and that have not been sent back."""


class Submission(Value):
    """A clip that waits for approval, with all that would be published."""

    task_id: str
    mark: str
    """Changes with the clip's text, extras or file. An approval names it."""
    channel_id: str
    file: Path
    product_name: str
    metadata: Metadata
    extras: Extras
    duration_s: float
    offer: ThumbnailText
    """The words on its thumbnail."""
    queued_by: str
    assignee: str | None
    note: str | None
    """Why it was sent back. It stands until the clip is edited or retried."""
    problem: Problem | None = None
    """Which of its files changed after an earlier approval."""


class AuditAction(StrEnum):
    """What the audit trail records."""

    QUEUED = "queued"
    EDITED = "edited"
    APPROVED = "approved"
    SENT_BACK = "sent_back"
    ASSIGNED = "assigned"
    PAUSED = "paused"
    RESUMED = "resumed"
    RETRIED = "retried"
    CANCELLED = "cancelled"
    UPLOADED = "uploaded"
    FAILED = "failed"
    VIDEO_EDITED = "video_edited"
    TEMPLATE_SAVED = "template_saved"
    TEMPLATE_REMOVED = "template_removed"
    CHANNEL_CONNECTED = "channel_connected"
    CHANNEL_DISCONNECTED = "channel_disconnected"
    INVITED = "invited"
    JOINED = "joined"
    ROLE_CHANGED = "role_changed"
    REMOVED = "removed"


class AuditEntry(Value):
    id: int
    at: datetime
    member: str
    deed: AuditAction
    channel_id: str | None
    task_id: str | None
    subject: str
    """A clip's title, or the name of a member, template or channel."""
    detail: str
    """A note, a role, an assignee or a video id."""


class PersonWork(Value):
    name: str
    queued: int = 0
    edited: int = 0
    approved: int = 0
    sent_back: int = 0
    uploaded: int = 0
    """Of the clips that this person queued."""


class ClientResults(Value):
    """With no sum of views: YouTube's terms forbid figures worked out from its own."""

    channel_id: str
    title: str
    uploaded: int
    awaiting: int
    """Now, like `waiting` and `stuck`, whatever the period."""
    waiting: int
    stuck: int


class TeamReport(Value):
    since: datetime
    until: datetime
    people: tuple[PersonWork, ...]
    clients: tuple[ClientResults, ...]
