"""A simple drawing of one of Google's pages, as data."""

from enum import Enum, auto
from typing import NamedTuple


class Shape(Enum):
    TEXT = auto()
    FIELD = auto()
    CHOICE = auto()
    BUTTON = auto()
    LINK = auto()


class SketchPart(NamedTuple):
    shape: Shape
    label: str
    move: int = 0
    """The number of the instruction that it belongs to, if any."""
    value: str = ""
    """What is typed or chosen in a field."""


class Sketch(NamedTuple):
    site: str
    heading: str
    parts: tuple[SketchPart, ...]
    menu: tuple[str, ...] = ()
    """The page's side menu, in which the heading is the open entry."""
    project_move: int | None = None
    """Shows the project picker, with the number of its instruction or 0."""
    is_translated: bool = True
    """False keeps the labels in English, as Google Cloud shows them."""
