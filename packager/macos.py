"""The `.app`'s properties, and the disk image from which it is dragged to Applications."""

import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packager.order import WINDOW, Order
from packager.tools import require, run

_OLDEST = (12, 0)


def find_tool() -> str:
    return require("hdiutil", "It comes with macOS: put /usr/bin on the PATH.")


def bundle(order: Order) -> Path:
    return order.dist / f"{order.file_name}.app"


def installer(order: Order) -> Path:
    (contents := order.work / "dmg").mkdir()
    # Unlike a plain copy, it keeps the signature whole.
    run("ditto", bundle(order), contents / bundle(order).name)
    (contents / "Applications").symlink_to("/Applications")
    options = ("-volname", order.file_name, "-srcfolder", contents, "-fs", "HFS+", "-format", "ULFO", "-ov")
    run(find_tool(), "create", *options, order.output(".dmg"))
    return order.output(".dmg")


def properties(version: str, packages: Iterable[metadata.Distribution]) -> dict[str, object]:
    return {
        # What the Dock's icon accepts. The rank keeps Clipferry from becoming their default program.
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "Product folders and clips",
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "None",
                "LSItemContentTypes": ["public.folder", "public.movie"],
            }
        ],
        "CFBundleExecutable": WINDOW,
        "CFBundleVersion": version,
        "CFBundleLocalizations": ["th", "en"],
        "LSApplicationCategoryType": "public.app-category.video",
        "LSBackgroundOnly": False,
        "LSMinimumSystemVersion": oldest_system(package.read_text("WHEEL") or "" for package in packages),
        "NSHighResolutionCapable": True,
    }


def oldest_system(wheels: Iterable[str]) -> str:
    """pip takes wheels for the macOS that it runs on, and the app needs what the most demanding one does."""
    tags = (re.findall(r"macosx_(\d+)_(\d+)", wheel) for wheel in wheels)
    needs = [min((int(major), int(minor)) for major, minor in found) for found in tags if found]
    return "{}.{}".format(*max([_OLDEST, *needs]))
