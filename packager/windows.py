"""The installer for one user, which asks for no administrator. Inno Setup compiles it."""

import os
import shutil
from pathlib import Path
from string import Template

from packager.order import PACKAGER, Order
from packager.tools import require, run


def find_tool() -> str:
    places = filter(None, map(os.environ.get, ("ProgramFiles(x86)", "ProgramFiles", "LOCALAPPDATA")))
    usual = (folder for place in places for folder in _inno_folders(Path(place)))
    return shutil.which("iscc", path=os.pathsep.join(map(str, usual))) or require(
        "iscc", "Install Inno Setup 6.3 or newer from https://jrsoftware.org/, or pass --no-installer."
    )


def installer(order: Order) -> Path:
    file = order.work / "installer.iss"
    # Without the mark, older compilers read Thai in the machine's code page.
    file.write_text(script(order), encoding="utf-8-sig")
    run(find_tool(), "/Q", file)
    return order.output("-setup.exe")


def script(order: Order) -> str:
    return Template((PACKAGER / "installer.iss").read_text(encoding="utf-8")).substitute(
        name=order.file_name,
        caption=order.file_name.replace("%", "%25").replace(",", "%2c").replace("&", "&&"),
        version=order.version,
        icon=order.icons / "icon.ico",
        app=order.app,
        dist=order.dist,
        output=order.output("-setup").name,
    )


def _inno_folders(place: Path) -> list[Path]:
    return [*place.glob("Inno Setup *"), *place.glob("Programs/Inno Setup *")]
