"""The queue, its history, and what the engine needs to work it."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Date,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    String,
    Table,
    Text,
    UniqueConstraint,
    false,
    literal_column,
    text,
)

from clipferry.domain.clips.approval import Approval
from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.extras import Extras
from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.problems import Problem
from clipferry.domain.queue.tasks import Status, StepKind, StepStatus
from clipferry.store.columns import UtcTime, ValueJson, text_enum
from clipferry.store.tables.base import NAME, UUID, owning_machine, schema

batches = Table(
    "batches",
    schema,
    Column("id", UUID, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", UtcTime, nullable=False, index=True),
)

tasks = Table(
    "tasks",
    schema,
    Column("id", UUID, primary_key=True),
    Column("serial", BigInteger, nullable=False, unique=True),
    Column("batch_id", ForeignKey("batches.id"), nullable=False),
    Column("channel_id", NAME, nullable=False),
    Column("fingerprint", NAME, nullable=False),
    Column("copy", Integer, nullable=False),
    # Small and often read, so before the long texts: SQLite reads a row from its start.
    Column("status", text_enum(Status), nullable=False),
    Column("visibility", String(16), nullable=False),
    Column("due_at", UtcTime, nullable=False),
    Column("position", BigInteger, nullable=False),
    Column("not_before", UtcTime, nullable=False),
    Column("touched_at", UtcTime, nullable=False, index=True),
    Column("created_at", UtcTime, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("bytes_sent", BigInteger, nullable=False),
    Column("bytes_confirmed", BigInteger, nullable=False),
    Column("speed_bps", Float, nullable=False),
    Column("step_units", Integer, nullable=False),
    Column("claim", Integer, nullable=False),
    Column("worker", Integer),
    Column("attempts", Integer, nullable=False),
    Column("session", LargeBinary),
    Column("session_opened_at", UtcTime),
    Column("sessions_opened", Integer, nullable=False),
    Column("final_sent", Boolean, nullable=False),
    Column("reviewed", Boolean, nullable=False),
    Column("video_id", NAME),
    Column("root", Text, nullable=False),
    Column("relative_path", Text, nullable=False),
    Column("mtime_ns", BigInteger, nullable=False),
    Column("duration_s", Float, nullable=False),
    Column("kind", text_enum(Kind), nullable=False),
    Column("product_key", Text, nullable=False),
    Column("product_name", Text, nullable=False),
    Column("video_number", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("problem", ValueJson(Problem, is_anyones=True)),
    Column("extras", ValueJson(Extras, is_anyones=True), nullable=False),
    Column("metadata", ValueJson(Metadata, is_anyones=True), nullable=False),
    Column("recipe", ValueJson(Recipe, is_anyones=True), nullable=False),
    # Only a finished task is deleted. Its row stays, for the reports and so that it is never sent twice.
    Column("is_deleted", Boolean, nullable=False, server_default=false()),
    # In a team: who holds the claim, and until when.
    Column("machine", Text),
    Column("lease_until", UtcTime),
    Column("content_hash", NAME),
    Column("footage_hash", NAME),
    Column("approval", ValueJson(Approval, is_anyones=True)),
    UniqueConstraint("fingerprint", "channel_id", "copy"),
    Index(None, "batch_id", "status"),
    Index(None, "root"),
    Index(None, "product_key", "serial"),
    Index("ix_tasks_in_line", "status", "due_at", "position", "channel_id", "not_before"),
    Index(
        "ix_tasks_at_front",
        "status",
        "position",
        "channel_id",
        "not_before",
        sqlite_where=text("position < 0"),
    ),
    Index("ix_tasks_lately", "status", "touched_at", "is_deleted", "visibility", "size"),
    Index(None, "status", "channel_id", "not_before"),
    Index(
        "ix_tasks_resumable",
        "status",
        "session",
        sqlite_where=text("session IS NOT NULL"),
    ),
)

AT_FRONT = tasks.c.position < literal_column("0")
"""A literal, since a partial index is not used for a parameter."""


def with_session(*statuses: Status) -> ColumnElement[bool]:
    """The `+ ''` keeps SQLite on `ix_tasks_resumable`, or it would read every task in that status."""
    return tasks.c.session.is_not(None) & (tasks.c.status + "").in_([status.value for status in statuses])


upload_history = Table(
    "upload_history",
    schema,
    Column("id", UUID, primary_key=True),
    Column("task_id", UUID, nullable=False),
    Column("channel_id", NAME, nullable=False),
    Column("fingerprint", NAME, nullable=False),
    Column("copy", Integer, nullable=False),
    Column("video_id", NAME, index=True),
    Column("title", Text, nullable=False),
    Column("kind", text_enum(Kind), nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("duration_s", Float, nullable=False),
    Column("speed_bps", Float, nullable=False),
    Column("uploaded_at", UtcTime, nullable=False, index=True),
    Column("content_hash", NAME),
    UniqueConstraint("fingerprint", "channel_id", "copy"),
)

# Which clip a file turned out to be, so that it is not read whole at every import.
known_files = Table(
    "known_files",
    schema,
    owning_machine(),
    Column("path", Text, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("mtime_ns", BigInteger, nullable=False),
    Column("fingerprint", NAME, nullable=False, index=True),
    Column("content_hash", NAME),
    PrimaryKeyConstraint("machine", "path"),
)

clip_numbers = Table(
    "clip_numbers",
    schema,
    Column("product_key", Text, primary_key=True),
    Column("fingerprint", NAME, primary_key=True),
    Column("number", Integer, nullable=False),
    UniqueConstraint("product_key", "number"),
)

jobs = Table(
    "jobs",
    schema,
    Column("id", UUID, primary_key=True),
    Column("task_id", ForeignKey("tasks.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("channel_id", NAME, nullable=False),
    Column("kind", text_enum(StepKind), nullable=False),
    Column("status", text_enum(StepStatus), nullable=False),
    Column("cost", Integer, nullable=False),
    Column("not_before", UtcTime, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("write_sent", Boolean, nullable=False),
    Column("part", Integer, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("touched_at", UtcTime, nullable=False),
    Column("problem", ValueJson(Problem)),
    Column("machine", Text),
    Column("lease_until", UtcTime),
    Index(None, "status", "channel_id", "kind", "cost", "not_before"),
)

accounts = Table(
    "accounts",
    schema,
    Column("channel_id", NAME, primary_key=True),
    Column("title", Text, nullable=False),
    Column("uploads_playlist", NAME, nullable=False),
    Column("allows_long_videos", Boolean, nullable=False),
    Column("fetched_at", UtcTime, nullable=False),
)

playlists = Table(
    "playlists",
    schema,
    Column("channel_id", ForeignKey("accounts.channel_id", ondelete="CASCADE"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("playlist_id", NAME, nullable=False),
    Column("fetched_at", UtcTime, nullable=False),
)

quota_use = Table(
    "quota_use",
    schema,
    Column("project", Text, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("bucket", String(16), primary_key=True),
    Column("used", Integer, nullable=False),
)

holds = Table(
    "holds",
    schema,
    Column("scope", Text, primary_key=True),
    Column("problem", ValueJson(Problem), nullable=False),
    Column("until", UtcTime),
)

system_state = Table(
    "system_state",
    schema,
    Column("key", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

machine_state = Table(
    "machine_state",
    schema,
    Column("machine", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

logs = Table(
    "logs",
    schema,
    Column("id", Integer, primary_key=True),
    Column("task_id", ForeignKey("tasks.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("at", UtcTime, nullable=False, index=True),
    Column("event", String(32), nullable=False),
    Column("problem", ValueJson(Problem, is_anyones=True)),
)

messages = Table(
    "messages",
    schema,
    Column("id", UUID, primary_key=True),
    Column("type", NAME, nullable=False),
    Column("at", UtcTime, nullable=False),
    Column("is_dead", Boolean, nullable=False, index=True),
    Column("error", Text),
    Column("content", JSON, nullable=False),
    owning_machine(),
)

link_numbers = Table(
    "link_numbers",
    schema,
    Column("product_key", Text, primary_key=True),
    Column("number", Integer, nullable=False, unique=True),
)
