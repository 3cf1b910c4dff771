"""The `.deb`: the app in /opt, with a menu entry, an icon and links on the PATH."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from packager.icons import MENU_SIZES
from packager.linkage import debian_depends
from packager.order import COMMAND, SUMMARY, SUMMARY_IN_THAI, WINDOW, Order
from packager.portable import size_of
from packager.tools import require, run

_APP = Path("opt", COMMAND)


def find_tool() -> str:
    return require("dpkg-deb", "Install dpkg, or pass --no-installer.")


def installer(order: Order) -> Path:
    root = order.work / "deb"
    shutil.copytree(order.app, root / _APP, symlinks=True, copy_function=os.link)
    for program in (COMMAND, WINDOW):
        _place(root, f"usr/bin/{program}").symlink_to("/" / _APP / program)
    for size in MENU_SIZES:
        icon = _place(root, f"usr/share/icons/hicolor/{size}x{size}/apps/{COMMAND}.png")
        shutil.copyfile(order.icons / f"{size}.png", icon)
    _place(root, f"usr/share/applications/{COMMAND}.desktop").write_bytes(menu_entry(order).encode())
    _place(root, f"usr/share/doc/{COMMAND}/licences").symlink_to("/" / _APP / "_internal" / "licences")
    architecture = run("dpkg", "--print-architecture").strip()
    fields = control(order, architecture, debian_depends(order.app), size_of(root))
    _place(root, "DEBIAN/control").write_bytes(fields.encode())
    run("chmod", "-R", "u+w,go=rX", root)
    run(find_tool(), "--root-owner-group", "-Zzstd", "-z9", "--build", root, order.output(".deb"))
    return order.output(".deb")


def menu_entry(order: Order) -> str:
    name = _one_line(order.name).replace("\\", "\\\\")
    return f"""[Desktop Entry]
Type=Application
Name={name}
GenericName=Video uploader
GenericName[th]=โปรแกรมอัปโหลดคลิป
Comment={SUMMARY}
Comment[th]={SUMMARY_IN_THAI}
Keywords=YouTube;Shopee;upload;
Keywords[th]=ยูทูบ;ช้อปปี้;อัปโหลด;คลิป;
Exec=/{_APP.as_posix()}/{WINDOW} %F
Icon={COMMAND}
Terminal=false
Categories=AudioVideo;Video;
StartupWMClass=Clipferry
"""


def control(order: Order, architecture: str, depends: Sequence[str], size: int) -> str:
    return f"""Package: {COMMAND}
Version: {order.version}
Architecture: {architecture}
Maintainer: {_one_line(order.name)}
Installed-Size: {size // 1024}
Depends: {", ".join(depends)}
Recommends: fonts-noto-color-emoji, libthai0, xdg-utils
Section: video
Priority: optional
Description: {SUMMARY}
 {_one_line(order.name)} uploads folders of product clips for Shopee affiliates,
 with the right text, link, channel and time. It speaks Thai and English.
"""


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _place(root: Path, path: str) -> Path:
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    return root / path
