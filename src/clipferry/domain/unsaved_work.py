"""What the user has chosen or typed in the window, and has not yet started or saved."""

from enum import StrEnum
from pathlib import Path

from pydantic import ConfigDict, Field, NaiveDatetime

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.metadata import PlainValues, Privacy, Visibility
from clipferry.domain.clips.product_form import PastedProduct, ProductForm
from clipferry.domain.clips.thumbnail import ThumbnailChoice
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.domain.value import Value

VERSION = 1
"""Raised by any change that an earlier release would misread. Every earlier version must still open."""


class _Changes(Value):
    """None stands for a field that was left alone."""

    model_config = ConfigDict(use_enum_values=True)

    def made(self) -> dict[str, object]:
        return {name: value for name, value in self if value is not None}


class ImportChoices(_Changes):
    channel: str | None = None
    privacy: Privacy | None = None
    template: str | None = None


class ClipEdits(_Changes, PlainValues):
    title: str | None = None
    description: str | None = None
    tags: str | None = None
    visibility: Visibility | None = None
    publish_at: NaiveDatetime | None = None
    kind: Kind | None = None
    template: str | None = None
    thumbnail: ThumbnailChoice | None = None


class UnsavedImport(Value):
    """It leaves out "Upload again": after a crash that follows Start, that would post a clip once more."""

    clips: dict[Path, tuple[Path, ...]]
    """By folder."""
    for_all: ImportChoices = Field(default_factory=ImportChoices)
    also_channels: tuple[str, ...] = ()
    schedule: Schedule | None = None
    order: tuple[Path, ...] = ()
    edits: dict[Path, ClipEdits] = {}  # noqa: RUF012 (pydantic copies it)


class UnsavedProduct(Value):
    folder: Path
    is_new: bool = False
    before: ProductForm
    typed: ProductForm

    def applied_to(self, form: ProductForm) -> ProductForm:
        """What has changed in the file since then stays, unless the user typed in that very field."""
        return form.model_copy(update=self.typed.changes_since(self.before))


class UnsavedTemplate(Value):
    name: str
    category: str
    language: str
    titles: str
    description: str
    tags: str


class LongWrite(StrEnum):
    START = "start"
    BULK_ACTION = "bulk_action"


class Unsaved(Value):
    long_writes: tuple[LongWrite, ...] = ()
    """Begun, and not known to have ended."""
    upload: UnsavedImport | None = None
    products: tuple[UnsavedProduct, ...] = ()
    pasted: tuple[PastedProduct, ...] = ()
    templates: dict[str, UnsavedTemplate] = {}  # noqa: RUF012 (pydantic copies it)
    """By the name under which each was opened."""

    def product(self, folder: Path, *, is_new: bool) -> UnsavedProduct | None:
        return next((each for each in self.products if (each.folder, each.is_new) == (folder, is_new)), None)

    def other_products(self, folder: Path, *, is_new: bool) -> tuple[UnsavedProduct, ...]:
        this = self.product(folder, is_new=is_new)
        return tuple(each for each in self.products if each is not this)
