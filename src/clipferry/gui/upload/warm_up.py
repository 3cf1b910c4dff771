"""Readies what a first import needs, while the user is still looking for a folder."""

from contextlib import suppress
from importlib import import_module

from clipferry.app.application import Application
from clipferry.domain.clip import Clip, Facts
from clipferry.domain.metadata import Metadata
from clipferry.domain.planned import PlannedClip
from clipferry.domain.problems import Refusal
from clipferry.domain.product import FolderClip, Link, Options, Product, ProductFolder
from clipferry.domain.recipe import Recipe

_MODULES = (
    "clipferry.app.importing",
    "clipferry.features.queueing.preview",
    "clipferry.gui.thumbnail.order",
    "ffmpeg",
)
_MODELS = (Clip, Facts, FolderClip, Link, Metadata, Options, PlannedClip, Product, ProductFolder, Recipe)


def warm_up(app: Application) -> None:
    for module in _MODULES:
        import_module(module)
    for model in _MODELS:
        model.model_rebuild()
    # A fault is the real import's to tell.
    with suppress(Refusal):
        app.templates.all()
