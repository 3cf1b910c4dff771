"""Readies what a first import needs, while the user is still looking for a folder."""

from importlib import import_module

from clipferry.domain.clip import Clip, Facts
from clipferry.domain.metadata import Metadata
from clipferry.domain.planned import PlannedClip
from clipferry.domain.product import FolderClip, Link, Options, Product, ProductFolder
from clipferry.domain.recipe import Recipe

_MODULES = ("clipferry.app.importing", "clipferry.features.queueing.preview")
_MODELS = (Clip, Facts, FolderClip, Link, Metadata, Options, PlannedClip, Product, ProductFolder, Recipe)


def warm_up() -> None:
    for module in _MODULES:
        import_module(module)
    for model in _MODELS:
        model.model_rebuild()
