"""Finds the modules that features have by convention, so that no shared list has to name them."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType
from typing import Literal

_FEATURES = "clipferry.features"


def feature_modules(name: Literal["commands", "problems", "tables"]) -> list[ModuleType]:
    """Imports `features/*/NAME.py` from each feature that has one."""
    features = (found.name for found in iter_modules(import_module(_FEATURES).__path__) if found.ispkg)
    modules = (f"{_FEATURES}.{feature}.{name}" for feature in features)
    return [import_module(module) for module in modules if find_spec(module)]
