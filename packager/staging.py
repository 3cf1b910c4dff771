"""Lays out the package as it is to be frozen, so that a build never changes the checkout."""

import json
import re
import shutil
import tomllib
from pathlib import Path

from clipferry.i18n.translations import load_catalogue
from packager.order import CHECKOUT, Order

_LITTER = shutil.ignore_patterns("__pycache__", ".*")


def stage(order: Order, package: Path) -> None:
    shutil.copytree(CHECKOUT / "src" / "clipferry", package, ignore=_LITTER)
    for source, target in _shipped_folders().items():
        shutil.copytree(CHECKOUT / source, package.parent / target, ignore=_LITTER)
    # An installed app may not be able to write the compiled catalogues itself.
    for language in (package / "_bundled" / "i18n").iterdir():
        load_catalogue(language)
    _set_version(package / "__init__.py", order.version)
    resources = package / "_bundled" / "resources"
    _set_branding(order, resources)
    if order.update_feed and order.update_root:
        (update := resources / "update").mkdir(exist_ok=True)
        (update / "feed.json").write_text(json.dumps({"url": order.update_feed}), encoding="utf-8")
        shutil.copyfile(order.update_root, update / "root.json")


def _shipped_folders() -> dict[str, str]:
    """The same as in the wheel."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    return dict(project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"])


def _set_version(file: Path, version: str) -> None:
    source = file.read_text(encoding="utf-8")
    file.write_text(re.sub(r"(?m)^__version__ = .*", f'__version__ = "{version}"', source), encoding="utf-8")


def _set_branding(order: Order, resources: Path) -> None:
    values = tomllib.loads(order.branding.read_text(encoding="utf-8-sig"))
    if order.logo:
        # The file may name its logo by a path that only this machine has.
        values["logo"] = f"logo{order.logo.suffix.lower()}"
        shutil.copyfile(order.logo, resources / values["logo"])
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items())
    (resources / "branding.toml").write_text("".join(lines), encoding="utf-8")
