"""The system libraries that Qt's wheels expect on Linux. Run as root, it installs them all."""

import ctypes
import os
import shlex
import shutil
import sys

from environment import say, succeeds

# Each library, with the Debian package that holds it.
FOR_QT = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
    # For Qt Multimedia.
    "libdrm.so.2": "libdrm2",
    "libpulse.so.0": "libpulse0",
    "libva-drm.so.2": "libva-drm2",
    "libva.so.2": "libva2",
    "libXext.so.6": "libxext6",
    "libXrandr.so.2": "libxrandr2",
}
FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def provide(libraries: dict[str, str]) -> bool:
    """Installs the missing ones if it may, else prints how. True when all are there."""
    if sys.platform != "linux":
        return True
    missing = {name: package for name, package in libraries.items() if not _loads(name)}
    if missing and os.geteuid() == 0 and shutil.which("apt-get"):
        say("Installing the system libraries that Qt needs.")
        os.environ.setdefault("DEBIAN_FRONTEND", "noninteractive")
        succeeds("apt-get", "update", "-qq")
        succeeds("apt-get", "install", "-qq", "--yes", "--no-install-recommends", *missing.values())
        missing = {name: package for name, package in missing.items() if not _loads(name)}
    if missing:
        say(f"Clipferry's window needs system libraries that are missing. {_mend(missing)}")
    return not missing


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def _mend(missing: dict[str, str]) -> str:
    if shutil.which("apt-get"):
        return "Install them with:\n  sudo apt-get install " + " ".join(missing.values())
    for tool in filter(shutil.which, ("dnf", "zypper")):
        return f"Install them with:\n  sudo {tool} install " + shlex.join(
            f"{name}()(64bit)" for name in missing
        )
    return "Install the packages that hold: " + ", ".join(missing)


if __name__ == "__main__":
    sys.exit(not provide(FOR_QT | FOR_X11))
