"""Finds the folders that ship beside the code."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent


def bundled(name: Literal["docs/manual", "i18n", "migrations", "resources"]) -> Path:
    # The checkout comes first, because an editable install holds stale copies.
    checkout = _PACKAGE.parent.parent
    if _PACKAGE.parent.name == "src" and (checkout / name).is_dir():
        return checkout / name
    return _PACKAGE / "_bundled" / name
