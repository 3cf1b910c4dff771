"""A product folder, whichever layout its config file has."""

import unicodedata
from decimal import Decimal
from enum import StrEnum
from pathlib import Path

from clipferry.domain.clips.clip import Clip, Kind
from clipferry.domain.clips.metadata import EditableValues
from clipferry.domain.clips.thumbnail import ThumbnailChoice
from clipferry.domain.problems import Problem
from clipferry.domain.scheduling.schedule import Schedule, When
from clipferry.domain.text.standard_text import wording
from clipferry.domain.value import Value


class Price(Value):
    amount: Decimal
    as_written: str | None = None
    """Set for a range or a rounded price, which must never be shown as an exact one."""
    rounded_to: str | None = None
    """The figures of a rounded price: `1,300` for `1.3พัน`."""

    def __str__(self) -> str:
        whole = self.amount == self.amount.to_integral_value()
        return self.as_written or f"{self.amount:,.{0 if whole else 2}f}"

    def published(self, language: str) -> str:
        return f"{wording(language).about} {self.rounded_to}" if self.rounded_to else str(self)


class Link(Value):
    url: str
    label: str = ""


class Playlist(Value):
    """Found by its id where there is one, and otherwise by its name."""

    name: str = ""
    id: str | None = None
    create_if_missing: bool = True

    def __str__(self) -> str:
        return self.name or self.id or ""


class Options(EditableValues):
    """What one source (a flag, a clip's entry, a folder, the settings) says. None says nothing."""

    channel: str | None = None
    template: str | None = None
    made_for_kids: bool | None = None
    language: str | None = None
    notify_subscribers: bool | None = None
    embeddable: bool | None = None
    paid_promotion: bool | None = None
    synthetic_media: bool | None = None
    playlist: Playlist | None = None
    first_comment: str | None = None
    kind: Kind | None = None
    publish_at: When | None = None
    unscheduled: bool | None = None
    """True sets aside every publish time that a weaker source gives."""
    thumbnail: ThumbnailChoice | None = None

    def over(self, weaker: "Options") -> "Options":
        if weaker is NOTHING_SAID or self is NOTHING_SAID:
            return weaker if self is NOTHING_SAID else self
        own = vars(self)
        said = {
            name: value for name, value in vars(weaker).items() if value is not None and own[name] is None
        }
        return self.model_copy(update=said) if said else self


NOTHING_SAID = Options.model_construct()
"""Most clips and sections say nothing, and share this."""


class Product(Value):
    name: str
    short_name: str = ""
    code: str = ""
    price: Price | None = None
    discount: str = ""
    discount_code: str = ""
    discount_ends: When | None = None
    """From then on the discount and its code are not published."""
    short_description: str = ""
    long_description: str = ""
    tags: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    """The primary link comes first."""
    spare_links: tuple[Link, ...] = ()
    """Kept for later, and never published."""
    options: Options = NOTHING_SAID
    schedule: Schedule | None = None

    @property
    def title_name(self) -> str:
        """What titles call it."""
        return self.short_name or self.name

    @property
    def key(self) -> str:
        """What the clips' numbers belong to, wherever the folder is moved."""
        return " ".join(unicodedata.normalize("NFC", self.code or self.name).casefold().split())


class FolderClip(Value):
    clip: Clip
    options: Options = NOTHING_SAID
    """The clip's own entry in the config file."""
    picked: bool = True
    """False for the neighbours of a single picked video, which only keep their places in the numbering."""


class ProductFolder(Value):
    path: Path
    config_path: Path
    product: Product
    clips: tuple[FolderClip, ...]
    """In natural order, without those that the config file skips."""
    problems: tuple[Problem, ...] = ()
    """Warnings about the config file, which concern each of its clips."""


class SkipCode(StrEnum):
    NO_CONFIG = "no_config"
    DISABLED = "disabled"
    NO_VIDEOS = "no_videos"
    BAD_CONFIG = "bad_config"
    BAD_PATH = "bad_path"


class Skipped(Value):
    path: Path
    code: SkipCode
    problem: Problem

    @property
    def is_fault(self) -> bool:
        return self.code in (SkipCode.BAD_CONFIG, SkipCode.BAD_PATH)
