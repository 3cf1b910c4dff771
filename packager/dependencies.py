"""Tells the packages that Clipferry runs on from the tools that share its venv."""

import tomllib
from collections.abc import Iterable
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from packager.order import CHECKOUT


def runtime_packages(*extras: str) -> list[metadata.Distribution]:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    found: dict[str, metadata.Distribution] = {}
    optional = [line for extra in extras for line in project["optional-dependencies"][extra]]
    waiting = _that_apply([*project["dependencies"], *optional], ())
    while waiting:
        needed = waiting.pop()
        name = canonicalize_name(needed.name)
        if name not in found or needed.extras:
            found[name] = metadata.distribution(name)
            waiting += _that_apply(found[name].requires or (), needed.extras)
    return [found[name] for name in sorted(found)]


def foreign_modules(packages: Iterable[metadata.Distribution]) -> list[str]:
    """What else is installed. A library's optional import must not draw it into the app."""
    ours = {"clipferry", *(package.name for package in packages)}
    owned = metadata.packages_distributions()
    return sorted(name for name, owners in owned.items() if name.isidentifier() and ours.isdisjoint(owners))


def _that_apply(lines: Iterable[str], extras: Iterable[str]) -> list[Requirement]:
    return [
        needed
        for needed in map(Requirement, lines)
        if not needed.marker or any(needed.marker.evaluate({"extra": extra}) for extra in ("", *extras))
    ]
