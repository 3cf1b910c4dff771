"""Readies what a first import needs, while the user is still looking for a folder."""

from contextlib import suppress
from importlib import import_module

from clipferry.app.application import Application
from clipferry.domain.clips.clip import Clip, VideoFacts
from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.clips.product import FolderClip, Link, Options, Product, ProductFolder
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.problems import Refusal
from clipferry.features.templates.service import TemplatesService

_MODULES = (
    "clipferry.features.queueing.scan",
    "clipferry.features.queueing.preview",
    "clipferry.gui.screens.thumbnail.thumbnail_request",
    "ffmpeg",
)
_MODELS = (Clip, VideoFacts, FolderClip, Link, Metadata, Options, PlannedClip, Product, ProductFolder, Recipe)


def warm_up(app: Application) -> None:
    for module in _MODULES:
        import_module(module)
    for model in _MODELS:
        model.model_rebuild()
    # A fault is the real import's to tell.
    with suppress(Refusal):
        app.service(TemplatesService).all()
