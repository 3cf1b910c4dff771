"""On Linux: which shared libraries the app carries, and which it takes from the system."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from packager.order import BuildFailed
from packager.tools import run

# A desktop's own copies match its drivers, fonts and keyboards. Each is given with its Debian package.
FROM_SYSTEM = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libX11.so.6": "libx11-6",
    "libXext.so.6": "libxext6",
    "libXrandr.so.2": "libxrandr2",
    "libbrotlicommon.so.1": "libbrotli1",
    "libbrotlidec.so.1": "libbrotli1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libdrm.so.2": "libdrm2",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libgcc_s.so.1": "libgcc-s1",
    "libglib-2.0.so.0": "libglib2.0-0t64 | libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0t64 | libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libpulse.so.0": "libpulse0",
    "libstdc++.so.6": "libstdc++6",
    "libva-drm.so.2": "libva-drm2",
    "libva.so.2": "libva2",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxcb.so.1": "libxcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libz.so.1": "zlib1g",
    "libzstd.so.1": "libzstd1",
}
_GLIBC = re.compile(r"ld-linux|lib(c|m|mvec|dl|rt|pthread|util|resolv)\.so")


def needed_by(file: Path) -> list[str]:
    return re.findall(r"^\s*NEEDED\s+(\S+)", _headers(file), re.MULTILINE)


def to_carry(
    own: Iterable[Path], offered: Mapping[str, Path], needs: Callable[[Path], list[str]] = needed_by
) -> set[str]:
    """Those of this machine's libraries that the app's own files need, and a desktop may not have."""
    carried: set[str] = set()
    portable = {name for name in offered if name not in FROM_SYSTEM and not _GLIBC.match(name)}
    waiting = list(own)
    while waiting:
        new = portable.intersection(needs(waiting.pop())) - carried
        carried |= new
        waiting += [offered[name] for name in new]
    return carried


def debian_depends(app: Path) -> list[str]:
    files = [file for file in app.rglob("*") if _is_elf(file)]
    needed = {name for file in files for name in needed_by(file)} - {file.name for file in files}
    if unknown := sorted(name for name in needed - FROM_SYSTEM.keys() if not _GLIBC.match(name)):
        raise BuildFailed(f"The app needs {', '.join(unknown)}. Install that here, then build again.")
    glibc = max(int(minor) for file in files for minor in re.findall(r"GLIBC_2\.(\d+)", _headers(file)))
    return [f"libc6 (>= 2.{glibc})", *sorted({FROM_SYSTEM[name] for name in needed & FROM_SYSTEM.keys()})]


def _headers(file: Path) -> str:
    return run("objdump", "-p", file, env=os.environ | {"LC_ALL": "C"})


def _is_elf(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(4) == b"\x7fELF"
