"""What a backup file for another computer says of itself, and what came of it."""

from pathlib import Path
from typing import Any

from pydantic import AwareDatetime

from clipferry.domain.clips.portable_product import PortableProduct
from clipferry.domain.problems import Problem
from clipferry.domain.value import Value


class Manifest(Value):
    made_at: AwareDatetime
    is_practice: bool
    uploaded: int
    settings: dict[str, Any]
    products: tuple[PortableProduct, ...]


class FolderPlan(Value):
    """Where the products of a backup file will be."""

    found: dict[str, Path]
    """By their old paths."""
    to_make: tuple[PortableProduct, ...]
    into: Path
    """Where those are made, with no clips."""
    lost: tuple[str, ...]
    """Neither found nor in the file."""


class BackupExported(Value):
    file: Path
    uploaded: int
    products: int


class BackupImported(Value):
    file: Path
    uploaded: int
    """Uploads that this computer did not know of."""
    queued: int
    found: list[Path]
    made: list[Path]
    problems: list[Problem]
