"""The models that services return to pages and to the JSON API, whose schema has their class names."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

LANGUAGES = ("ar", "en", "th")
ROLES = ("user", "moderator", "admin")
CATEGORIES = ("products", "debate", "talent", "music", "cooking", "games", "sport", "learning", "other")
SIDES = ("creator", "opponent")
REPORTABLE = ("duel", "comment", "person")
State = Literal["pending", "accepted", "live", "completed", "cancelled"]
TakedownOutcome = Literal["withheld", "cancelled", "made_private"]
NotificationKind = Literal[
    "request",
    "invitation",
    "starting",
    "ended",
    "cancelled",
    "follow",
    "like",
    "comment",
    "earnings",
    "system",
]


class Model(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Person(Model):
    id: int
    username: str
    display_name: str
    bio: str
    country: str
    language: str
    role: str
    avatar_version: int
    """0 without a picture."""
    is_verified: bool
    is_sample: bool
    is_suspended: bool
    is_anonymised: bool
    is_masked: bool = False
    """The name, bio and picture are not the real ones, which only staff see during a suspension."""
    duels: int
    wins: int
    views: int
    average_stars: float | None
    elo: int


class Profile(Model):
    person: Person
    followers: int
    following: int
    is_followed: bool
    is_blocked: bool
    """By the one who looks."""


class Session(Model):
    id: int
    address: str
    browser: str
    created_at: float
    expires_at: float
    revoked_at: float | None
    revoked_reason: str | None


class ResetLink(Model):
    path: str
    """On this site. It sets the password once."""
    expires_at: float


class Duel(Model):
    id: int
    state: State
    title: str
    description: str
    rules: str
    category: str
    subcategory: str
    language: str
    country: str
    creator: Person
    opponent: Person | None
    created_at: float
    scheduled_at: float | None
    removal_at: float
    started_at: float | None
    ended_at: float | None
    end_reason: str | None
    """ended, time, silence or moderator; when cancelled: withdrawn, expired, blocked or moderator."""
    rating_closes_at: float | None
    creator_agreed_at: float | None
    opponent_agreed_at: float | None
    creator_stars: float | None
    opponent_stars: float | None
    result: str | None
    """creator, opponent or draw, once rating has closed."""
    elo_change: int | None
    """The creator's. The opponent's is its opposite."""
    views: int
    likes: int
    dislikes: int
    live_stream_id: str | None
    youtube_url: str | None
    is_sample: bool
    is_taken_down: bool


class Publication(Model):
    """Where a duel's recording stands on YouTube."""

    duel: Duel
    stage: str
    """none, held, publishing or published.

    After a take-down: withheld (never sent), withdrawing, not_withdrawn (YouTube could not be told, and will
    be asked again), cancelled (the upload was stopped) or made_private.
    """
    publish_at: float | None = None
    """The end of the hold."""


class Standing(Model):
    """One viewer's own marks on a duel."""

    side: str | None = None
    reaction: int = 0
    stars: dict[str, int] = {}
    is_hidden: bool = False
    has_asked: bool = False
    watched_seconds: int = 0
    is_finished: bool = False


class Offer(Model):
    """A `request` goes from its guest to the duel's creator, and an `invitation` the other way."""

    id: int
    kind: str
    state: str
    """pending, accepted, refused, cancelled or lapsed."""
    end_reason: str | None
    """Why it was cancelled, if known: filled (someone else was accepted) or taken_down."""
    message: str
    expires_at: float
    duel: Duel
    guest: Person
    is_incoming: bool


class Comment(Model):
    id: int
    duel_id: int
    parent_id: int | None
    author: Person
    text: str
    created_at: float
    edited_at: float | None
    is_removed: bool
    likes: int
    is_liked: bool = False
    replies: list["Comment"] = []


class Rating(Model):
    viewer: Person
    side: str
    stars: int
    remark: str


class Advertisement(Model):
    id: int
    title: str
    text: str
    url: str
    categories: list[str]
    countries: list[str]
    languages: list[str]
    starts_at: float
    ends_at: float
    budget_cents: int
    spent_cents: int
    views: int
    clicks: int
    is_paused: bool


class Impression(Model):
    id: int
    title: str
    text: str
    url: str


class Earning(Model):
    duel_id: int
    title: str
    cents: int
    created_at: float


class Earnings(Model):
    total_cents: int
    entries: list[Earning]


class Notification(Model):
    id: int
    kind: NotificationKind
    event: str
    values: dict[str, str | int]
    actor: Person | None = None
    """The person whom it names."""
    link: str
    created_at: float
    delivered_at: float | None
    read_at: float | None


class Keyword(Model):
    keyword: str
    times: int


class Found(Model):
    duels: list[Duel]
    people: list[Person]


class Report(Model):
    id: int
    reporter: Person
    kind: str
    """duel, comment or person."""
    target_id: int
    excerpt: str
    link: str
    reason: str
    created_at: float
    subjects: list[Person]
    """The person, the comment's author, or the duel's sides."""
    closed_at: float | None
    closed_by: Person | None
