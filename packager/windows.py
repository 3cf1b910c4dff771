"""The installer for one user, which asks for no administrator. NSIS compiles it."""

import os
import shutil
from pathlib import Path

from PIL import Image

from packager.order import PACKAGER, Order
from packager.tools import require, run

_BANNER_SIZE = (164, 314)


def find_tool() -> str:
    places = filter(None, map(os.environ.get, ("ProgramFiles(x86)", "ProgramFiles")))
    usual = os.pathsep.join(str(Path(place, "NSIS")) for place in places)
    return shutil.which("makensis", path=usual) or require(
        "makensis", "Install NSIS 3.08 or newer from https://nsis.sourceforge.io/, or pass --no-installer."
    )


def installer(order: Order) -> Path:
    run(find_tool(), "-V2", "-WX", _script_file(order))
    return order.output("-setup.exe")


def write_installer_source(order: Order) -> Path:
    """The script and its pictures. Its paths are relative, so that another machine can compile it."""
    (file := _script_file(order)).parent.mkdir()
    shutil.copy(order.icons / "icon.ico", file.parent)
    _banner(order.icons / "128.png").save(file.with_name("banner.bmp"))
    name = order.file_name.replace("$", "$$")
    values = {
        "APP_NAME": name,
        "APP_LABEL": name.replace("&", "&&"),
        "APP_VERSION": order.version,
        "APP_FOLDER": os.path.relpath(order.app, file.parent),
        "OUTPUT_FILE": os.path.relpath(order.output("-setup.exe"), file.parent),
    }
    defines = "".join(f'!define {key} "{value}"\n' for key, value in values.items())
    # Without the mark, NSIS reads Thai in the machine's code page.
    file.write_text(defines + (PACKAGER / "installer.nsi").read_text(encoding="utf-8"), encoding="utf-8-sig")
    return file


def version_resource(name: str, version: str) -> object:
    """Gives Task Manager and notifications the app's name, in place of its file's."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, version.split(".")), 0)
    fields = {"ProductName": name, "FileDescription": name, "ProductVersion": version, "FileVersion": version}
    table = info.StringTable("000004B0", [info.StringStruct(*field) for field in fields.items()])
    any_language_in_unicode = info.VarStruct("Translation", [0, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([any_language_in_unicode])],
    )


def _script_file(order: Order) -> Path:
    return order.work / "installer" / order.output("-setup.nsi").name


def _banner(logo_file: Path) -> Image.Image:
    banner = Image.new("RGB", _BANNER_SIZE, "white")
    with Image.open(logo_file) as logo:
        banner.paste(logo, (banner.width - logo.width, 24), logo)
    return banner
