"""What a request may hold. A key that is not known is refused, so that a slip never goes unnoticed."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, model_validator

from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.queue.tasks import Status

_MOST_AT_ONCE = 1000


def _without_null(text: str) -> str:
    if "\0" in text:
        raise ValueError("must not hold a null character")
    return text


def _absolute(path: str) -> str:
    if not Path(path).is_absolute():
        raise ValueError("must be an absolute path on the machine that serves")
    return path


Text = Annotated[str, Field(max_length=4096), AfterValidator(_without_null)]
Name = Annotated[Text, Field(min_length=1)]


class _Asked(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewClips(_Asked):
    paths: list[Annotated[Text, AfterValidator(_absolute)]] = Field(
        min_length=1,
        max_length=_MOST_AT_ONCE,
        description="Folders or single videos, on the machine that serves.",
    )
    channel: Name | None = None
    template: Name | None = None
    privacy: Privacy | None = None
    again: StrictBool = Field(default=False, description="Upload even clips that are on the channel already.")


class Targets(_Asked):
    ids: list[Name] = Field(default=[], max_length=_MOST_AT_ONCE, description="Of clips or batches.")
    all: StrictBool = False

    @model_validator(mode="after")
    def _names_one_or_the_other(self) -> Self:
        if self.all == bool(self.ids):
            raise ValueError('give either "ids" or "all": true')
        return self


class PageQuery(_Asked):
    status: list[Status] = []
    batch_id: Name | None = None
    text: Text = Field(default="", description="Words of the title, product, file name or description.")
    offset: int = Field(default=0, ge=0, le=10**9)
    limit: int = Field(default=100, ge=1, le=_MOST_AT_ONCE)
