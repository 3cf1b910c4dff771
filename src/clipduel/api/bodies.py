"""Request bodies. Only types are checked here; the services check the values."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from clipduel.rules.models import CATEGORIES, LANGUAGES, REPORTABLE, ROLES, SIDES


def _among(*choices: str | int) -> Any:
    """Only describes them, so that the refusal is the service's, which lists them."""
    return Field(json_schema_extra={"enum": list(choices)})


Category = Annotated[str, _among(*CATEGORIES)]
Language = Annotated[str, _among(*LANGUAGES)]
Country = Annotated[str, Field(description="Two letters, or empty.", examples=["TH"])]
Time = Annotated[float, Field(description="Seconds since 1970.")]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)


class SignUp(Body):
    email: str
    username: str
    """3 to 30 letters (a to z), digits or underscores."""
    password: str
    """8 to 200 characters."""
    display_name: str = ""
    country: Country = ""
    language: Language = "en"


class SignIn(Body):
    name: str
    """A user name or an e-mail address."""
    password: str


class ProfileChange(Body):
    display_name: str | None = None
    bio: str | None = None
    country: Country | None = None
    language: Language | None = None


class PasswordChange(Body):
    old: str
    new: str


class Reauthentication(Body):
    password: str


class EmailChange(Reauthentication):
    email: str


class ResetRequest(Body):
    name: str
    """A user name or an e-mail address."""


class ResetWithCode(ResetRequest):
    code: str
    new: str


class ResetWithLink(Body):
    token: str
    """From the link's query."""
    new: str


class Switch(Body):
    on: bool


class NewDuel(Body):
    title: str
    category: Category
    description: str = ""
    rules: str = ""
    subcategory: str = ""
    language: Annotated[str, _among("", *LANGUAGES)] = ""
    """The creator's, if empty."""
    country: Country = ""
    """The creator's, if empty."""
    scheduled_at: Time | None = None


class LiveStream(Body):
    stream_id: str
    """The 11 characters of a YouTube video's id, or empty for none."""


class Asking(Body):
    message: str = ""


class Inviting(Asking):
    username: str


class View(Body):
    seconds: int = 0
    """The whole time watched so far."""
    is_finished: bool = False


class Reaction(Body):
    value: Annotated[int, _among(-1, 0, 1)]
    """1 likes, -1 dislikes and 0 takes either back."""


class Words(Body):
    text: str


class NewComment(Words):
    parent_id: int | None = None


class Stars(Body):
    side: Annotated[str, _among(*SIDES)]
    stars: int
    """1 to 5, unless the site is set otherwise."""
    remark: str = ""


class NewAdvertisement(Body):
    title: str
    url: str
    budget_cents: int
    starts_at: Time
    ends_at: Time
    text: str = ""
    categories: list[Category] = []
    countries: list[Country] = []
    languages: list[Language] = []


class NewReport(Body):
    kind: Annotated[str, _among(*REPORTABLE)]
    target_id: int
    reason: str


class Role(Body):
    role: Annotated[str, _among(*ROLES)]


class Token(BaseModel):
    """For `Authorization: Bearer`."""

    token: str
