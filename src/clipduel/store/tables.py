"""The schema. Times are seconds since 1970, and money is cents."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

metadata = MetaData()


def _table(name: str, *parts: Any) -> Table:
    """With an id that is never used twice."""
    return Table(name, metadata, Column("id", Integer, primary_key=True), *parts, sqlite_autoincrement=True)


def _to(table: str, name: str, nullable: bool = False, **options: Any) -> Column[int]:
    return Column(name, Integer, ForeignKey(f"{table}.id"), nullable=nullable, **options)


def _key(table: str, name: str, **options: Any) -> Column[int]:
    return _to(table, name, primary_key=True, **options)


def _texts(*names: str) -> list[Column[Any]]:
    return [Column(name, Text, nullable=False, server_default="") for name in names]


def _counts(*names: str) -> list[Column[Any]]:
    return [Column(name, BigInteger, nullable=False, server_default="0") for name in names]


def _flags(*names: str) -> list[Column[Any]]:
    return [Column(name, Boolean, nullable=False, server_default=false()) for name in names]


def _times(*names: str) -> list[Column[Any]]:
    return [Column(name, Double, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


people = _table(
    "people",
    Column("email", Text, unique=True),
    Column("username", Text, nullable=False, unique=True),
    *_texts("password_hash", "display_name", "bio", "country", "language", "role", "search_text"),
    *_flags("is_verified", "is_sample", "is_suspended", "is_anonymised"),
    *_counts("avatar_version", "duels", "wins", "views", "star_total", "star_count", "elo"),
    *_times("created_at", "seen_at"),
    *_optional(Double, "warned_at"),
    Index("people_by_elo", "elo"),
    Index("people_by_seen", "seen_at"),
)
avatars = Table("avatars", metadata, _key("people", "person_id"), Column("png", LargeBinary, nullable=False))
sessions = _table(
    "sessions",
    _to("people", "person_id", index=True),
    Column("token_hash", Text, nullable=False, unique=True),
    *_texts("address", "browser"),
    *_times("created_at", "expires_at"),
    Column("revoked_at", Double),
    Column("revoked_reason", Text),
)
recovery_codes = Table(
    "recovery_codes", metadata, _key("people", "person_id"), Column("code_hash", Text, primary_key=True)
)
# A link that is asked for by e-mail has no token until it is sent.
password_resets = _table(
    "password_resets",
    _to("people", "person_id", index=True),
    Column("token_hash", Text, unique=True),
    *_times("expires_at"),
)
follows = Table("follows", metadata, _key("people", "person_id"), _key("people", "other_id", index=True))
blocks = Table("blocks", metadata, _key("people", "person_id"), _key("people", "other_id", index=True))

duels = _table(
    "duels",
    *_texts("state", "title", "description", "rules", "category", "subcategory", "language", "country"),
    *_texts("search_text"),
    _to("people", "creator_id"),
    _to("people", "opponent_id", nullable=True),
    *_times("created_at", "removal_at"),
    *_optional(Double, "scheduled_at", "started_at", "ended_at", "rating_closes_at", "shared_at"),
    *_optional(Double, "creator_agreed_at", "opponent_agreed_at"),
    *_optional(Text, "end_reason", "result", "live_stream_id", "youtube_url"),
    *_optional(Integer, "elo_change", "taken_down_by"),
    *_counts("views", "likes", "dislikes", "revenue_cents"),
    *_counts("creator_star_total", "creator_star_count", "opponent_star_total", "opponent_star_count"),
    *_flags("is_sample", "is_taken_down"),
    CheckConstraint("creator_id <> opponent_id", name="nobody_duels_themselves"),
    *(
        Index(f"duels_by_{name}", name, "id")
        for name in ("state", "language", "country", "category", "creator_id", "opponent_id", "views")
    ),
)
offers = _table(
    "offers",
    _to("duels", "duel_id", index=True),
    _to("people", "guest_id", index=True),
    *_texts("kind", "state", "message"),
    Column("end_reason", Text),
    *_times("created_at", "expires_at"),
)
# A row for each side of a live duel. Its key is why nobody can be live twice.
heartbeats = Table(
    "heartbeats",
    metadata,
    _key("people", "person_id"),
    _to("duels", "duel_id", index=True),
    *_times("beat_at"),
)
# The browser tab that holds each side's studio, with its WebRTC offer or answer.
studios = Table(
    "studios",
    metadata,
    _key("duels", "duel_id"),
    Column("side", Text, primary_key=True),
    *_texts("tab"),
    *_flags("has_camera"),
    Column("signal", JSON),
    *_times("seen_at"),
)
chunks = Table(
    "chunks",
    metadata,
    _key("duels", "duel_id"),
    Column("side", Text, primary_key=True),
    Column("take", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    *_counts("size"),
    *_texts("media_type", "digest"),
    *_times("seconds"),
    *_flags("is_last"),
)
recordings = Table(
    "recordings",
    metadata,
    _key("duels", "duel_id"),
    *_texts("state"),
    *_optional(Text, "task_id", "problem", "takedown_outcome"),
    *_optional(Double, "seconds", "publish_at"),
)

views = Table(
    "views",
    metadata,
    _key("people", "person_id"),
    _key("duels", "duel_id"),
    *_counts("seconds"),
    *_flags("is_finished"),
    *_times("seen_at"),
    Index("views_by_time", "person_id", "seen_at"),
    Index("views_by_duel", "duel_id", "seen_at"),
)
reactions = Table(
    "reactions", metadata, _key("people", "person_id"), _key("duels", "duel_id"), *_counts("value")
)
hidden = Table("hidden", metadata, _key("people", "person_id"), _key("duels", "duel_id"))
searches = Table(
    "searches",
    metadata,
    _key("people", "person_id"),
    Column("keyword", Text, primary_key=True),
    *_counts("times"),
    *_times("searched_at"),
)
comments = _table(
    "comments",
    _to("duels", "duel_id", index=True),
    _to("people", "author_id", index=True),
    _to("comments", "parent_id", nullable=True),
    _to("comments", "root_id", nullable=True, index=True),
    *_texts("text"),
    *_counts("likes", "depth"),
    *_flags("is_removed"),
    *_times("created_at"),
    Column("edited_at", Double),
)
comment_likes = Table("comment_likes", metadata, _key("people", "person_id"), _key("comments", "comment_id"))
ratings = Table(
    "ratings",
    metadata,
    _key("duels", "duel_id"),
    _key("people", "person_id"),
    Column("side", Text, primary_key=True),
    *_counts("stars"),
    *_texts("remark"),
    *_times("created_at"),
)

advertisements = _table(
    "advertisements",
    *_texts("title", "text", "url"),
    *(Column(name, JSON, nullable=False) for name in ("categories", "countries", "languages")),
    *_times("starts_at", "ends_at"),
    *_counts("budget_cents", "spent_cents", "views", "clicks"),
    *_flags("is_paused"),
    CheckConstraint("spent_cents <= budget_cents", name="never_past_the_budget"),
)
impressions = _table(
    "impressions",
    _to("advertisements", "advertisement_id"),
    _to("duels", "duel_id"),
    _to("people", "person_id"),
    *_counts("cents"),
    *_times("created_at"),
    Column("clicked_at", Double),
    UniqueConstraint("duel_id", "person_id", name="one_impression_each"),
)
ledger = Table(
    "ledger",
    metadata,
    _key("duels", "duel_id"),
    Column("party", Text, primary_key=True),
    _to("people", "person_id", nullable=True, index=True),
    *_counts("cents"),
    *_times("created_at"),
)

notifications = _table(
    "notifications",
    _to("people", "person_id", index=True),
    *_texts("kind", "event", "link"),
    Column("details", JSON, nullable=False),
    *_times("created_at"),
    *_optional(Double, "delivered_at", "read_at"),
)
reports = _table(
    "reports",
    _to("people", "reporter_id"),
    *_texts("kind", "excerpt", "link", "reason"),
    *_counts("target_id"),
    *_times("created_at"),
    Column("closed_at", Double),
    Column("closed_by", Integer),
)
jobs = _table(
    "jobs",
    *_texts("kind"),
    *_counts("subject", "attempts"),
    *_times("due_at"),
    *_optional(Text, "owner", "problem"),
    UniqueConstraint("kind", "subject", name="one_job_each"),
    Index("jobs_by_time", "due_at"),
)
rate_limits = Table(
    "rate_limits", metadata, Column("name", Text, primary_key=True), *_counts("used"), *_times("resets_at")
)
form_submissions = Table(
    "form_submissions",
    metadata,
    Column("key", Text, primary_key=True),
    Column("response", LargeBinary),
    *_times("expires_at"),
)
