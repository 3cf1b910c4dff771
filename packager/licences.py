"""Gathers the licences and notices of all that the app holds."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from string import Template

import imageio_ffmpeg

from packager.order import CHECKOUT, PACKAGER, BuildFailed
from packager.tools import run

_NOTICE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE|AUTHORS)(?!.*\.pyc?$)", re.IGNORECASE)


def gather(folder: Path, packages: Sequence[metadata.Distribution], libraries: Iterable[Path]) -> list[Path]:
    shutil.copytree(PACKAGER / "licences", folder)
    shutil.copyfile(CHECKOUT / "resources" / "fonts" / "OFL.txt", folder / "Sarabun.txt")
    shutil.copyfile(_pythons_licence(), folder / "Python.txt")
    (folder / "ffmpeg.txt").write_text(_ffmpegs_notice(), encoding="utf-8")
    for package in packages:
        for file in package.files or ():
            if _NOTICE.match(file.name) or "licenses" in file.parts[1:2]:
                _keep(Path(file.locate()), folder / package.name / "-".join(file.parts[1:] or file.parts))
    for library in libraries:
        if notice := _debians_notice(library):
            _keep(notice, folder / "system" / f"{notice.parent.name}.txt")
    summary = Template((folder / "README.txt").read_text(encoding="utf-8")).substitute(
        qt=metadata.version("PySide6-Essentials"),
        packages="\n".join(f"{each.name} {each.version}: {_licence_of(each)}" for each in packages),
    )
    (folder / "README.txt").write_text(summary, encoding="utf-8")
    return sorted(file for file in folder.rglob("*") if file.is_file())


def _keep(source: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    shutil.copyfile(source, target)


def _licence_of(package: metadata.Distribution) -> str:
    fields = package.metadata.get_all
    classes = [line.split(" :: ")[-1] for line in fields("Classifier", []) if line.startswith("License ::")]
    names = fields("License-Expression") or classes or fields("License") or ["see its folder"]
    return ", ".join(names).partition("\n")[0]


def _pythons_licence() -> Path:
    for file in (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
        # conda's name for it on Windows.
        Path(sys.base_prefix, "LICENSE_PYTHON.txt"),
    ):
        if file.exists():
            return file
    raise BuildFailed(f"The Python in {sys.base_prefix} has no LICENSE.txt. Build with one from python.org.")


def _ffmpegs_notice() -> str:
    binaries = Path(imageio_ffmpeg.__file__).with_name("binaries")
    if not (ffmpeg := next(binaries.glob("ffmpeg*"), None)):
        raise BuildFailed(
            "imageio-ffmpeg has no ffmpeg for this kind of machine, so the app would have none."
        )
    return run(ffmpeg, "-version") + "\n" + run(ffmpeg, "-L")


def _debians_notice(library: Path) -> Path | None:
    with suppress(OSError, BuildFailed):
        owner = run("dpkg-query", "--search", f"*/{library.parent.name}/{library.name}").partition(":")[0]
        if (notice := Path("/usr/share/doc", owner, "copyright")).exists():
            return notice
    return None
