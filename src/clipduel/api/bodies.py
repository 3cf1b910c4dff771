"""What requests carry. Only types are checked here; the services check the values."""

from pydantic import BaseModel, ConfigDict


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class SignUp(Body):
    email: str
    username: str
    password: str
    display_name: str = ""
    country: str = ""
    language: str = "en"


class SignIn(Body):
    name: str
    password: str


class ProfileChange(Body):
    display_name: str | None = None
    bio: str | None = None
    country: str | None = None
    language: str | None = None


class PasswordChange(Body):
    old: str
    new: str


class Switch(Body):
    on: bool


class NewDuel(Body):
    title: str
    category: str
    description: str = ""
    rules: str = ""
    subcategory: str = ""
    language: str = ""
    country: str = ""
    scheduled_at: float | None = None


class LiveStream(Body):
    stream_id: str


class Asking(Body):
    message: str = ""


class Inviting(Asking):
    username: str


class View(Body):
    seconds: int = 0
    is_finished: bool = False


class Reaction(Body):
    value: int


class Words(Body):
    text: str


class NewComment(Words):
    parent_id: int | None = None


class Stars(Body):
    side: str
    stars: int
    remark: str = ""


class NewAdvertisement(Body):
    title: str
    url: str
    budget_cents: int
    starts_at: float
    ends_at: float
    text: str = ""
    categories: list[str] = []
    countries: list[str] = []
    languages: list[str] = []


class NewReport(Body):
    kind: str
    target_id: int
    reason: str


class Role(Body):
    role: str
