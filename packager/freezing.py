"""Has PyInstaller make the app's folder. `clipferry.spec` asks here what goes into it."""

import os
import site
import sys
from collections.abc import Collection, Sequence
from pathlib import Path, PurePath

from packager import linkage, trimming
from packager.order import CHECKOUT, COMMAND, PACKAGER, BuildFailed, Order
from packager.tools import run

Entry = tuple[str, str, str]
"""PyInstaller's: a file's place in the app, its source, and its kind."""


def freeze(order: Order, source: Path) -> None:
    folders = ("--distpath", order.dist, "--workpath", order.work / "pyinstaller")
    spec = (PACKAGER / "clipferry.spec", "--", source, order.icons, order.file_name, order.version)
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (source, CHECKOUT)))}
    run(sys.executable, "-P", "-m", "PyInstaller", "--noconfirm", *folders, *spec, env=env)
    said = run(order.app / COMMAND, "--version", env=os.environ | {"CLIPFERRY_HOME": str(order.work)})
    if order.version not in said.split():
        raise BuildFailed(f"The app says {said.strip()!r}, and should be version {order.version}.")


def modules_in(source: Path) -> list[str]:
    """All of them, since commands and messages are imported by name."""
    paths = (file.relative_to(source).with_suffix("") for file in source.rglob("*.py"))
    return sorted(".".join(p.parts).removesuffix(".__init__") for p in paths if "_bundled" not in p.parts)


def data_in(source: Path) -> list[tuple[str, str]]:
    """Migrations are among them, as alembic reads its scripts from disk."""
    files = (file.relative_to(source) for file in sorted(source.rglob("*")) if file.is_file())
    return [
        (str(source / file), str(file.parent))
        for file in files
        if "_bundled" in file.parts or file.suffix not in (".py", ".pyc")
    ]


def imports_of(binary: str) -> list[str]:
    """The libraries that it is linked to, on any system. A link's source is relative, and has none."""
    from PyInstaller.depend.bindepend import get_imports

    return [name for name, _ in get_imports(binary)] if Path(binary).is_absolute() else []


def used_binaries(found: Sequence[Entry], qt_libraries: Collection[str]) -> list[Entry]:
    kept = [entry for entry in found if trimming.is_used(entry[0], qt_libraries)]
    if sys.platform == "linux":
        offered = borrowed(kept)
        own = [Path(source) for place, source, kind in kept if place not in offered and kind != "SYMLINK"]
        spare = offered.keys() - linkage.to_carry(own, offered)
        kept = [entry for entry in kept if entry[0] not in spare]
    trimming.refuse_gpl(place for place, *_ in kept)
    return kept


def borrowed(binaries: Sequence[Entry]) -> dict[str, Path]:
    """The libraries that came from this machine, and not from a wheel or Python itself."""
    return {
        place: Path(source)
        for place, source, kind in binaries
        if kind == "BINARY"
        and not place.startswith("libpython")
        and not any(PurePath(source).is_relative_to(folder) for folder in site.getsitepackages())
    }
