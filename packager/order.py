"""What is to be built, as the command line asks for it."""

import argparse
import platform
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from clipferry import __version__
from clipferry.domain.problems import Refusal
from clipferry.domain.settings import Settings
from clipferry.i18n.translator import translator_for
from clipferry.store.files.branding import read_branding
from packager.feed import NotSigned, read_root

PACKAGER = Path(__file__).resolve().parent
CHECKOUT = PACKAGER.parent
COMMAND, WINDOW = "clipferry", "clipferry-window"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
MACHINE = {"amd64": "x86_64", "aarch64": "arm64"}.get(platform.machine().lower(), platform.machine().lower())
SUMMARY = "Upload product videos to YouTube, each exactly once"
SUMMARY_IN_THAI = "อัปโหลดคลิปสินค้าขึ้น YouTube ครบทุกคลิป ไม่มีซ้ำ"


class BuildFailed(Exception):
    """Says what went wrong, and the mend."""


@dataclass(frozen=True)
class Order:
    version: str
    name: str
    branding: Path
    logo: Path | None = None
    update_feed: str | None = None
    update_root: Path | None = None
    wants_installer: bool = True
    work: Path = CHECKOUT / "build"
    dist: Path = CHECKOUT / "dist"

    @property
    def app(self) -> Path:
        return self.dist / COMMAND

    @property
    def icons(self) -> Path:
        return self.work / "icons"

    @property
    def file_name(self) -> str:
        """The name, less what some system refuses in a file's."""
        return " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*{}]', " ", self.name).split()).strip(". ") or COMMAND

    def output(self, ending: str) -> Path:
        return self.dist / f"{COMMAND}-{self.version}-{SYSTEM}-{MACHINE}{ending}"


def read_order(arguments: Sequence[str]) -> Order:
    parser = argparse.ArgumentParser(prog="package.py", description="Builds Clipferry for this machine.")
    add = parser.add_argument
    add("--no-installer", action="store_true", help="make only the app's folder and the portable archive")
    add("--version", type=_version, default=__version__, metavar="V", help="in place of the source's")
    add("--update-feed", type=_address, metavar="URL", help="where the app looks for updates")
    add("--update-root", type=_root, metavar="FILE", help="the root.json that the app trusts")
    add("--branding", type=Path, default=CHECKOUT / "resources" / "branding.toml", metavar="FILE")
    asked = parser.parse_args(arguments)
    if bool(asked.update_feed) != bool(asked.update_root):
        parser.error("--update-feed and --update-root go together: give both, or neither")
    try:
        brand = read_branding(asked.branding.absolute())
    except Refusal as refusal:
        parser.error(translator_for(Settings(language="en")).problem(refusal.problem))
    return Order(
        version=asked.version,
        name=brand.name,
        branding=asked.branding.absolute(),
        logo=brand.logo,
        update_feed=asked.update_feed,
        update_root=asked.update_root,
        wants_installer=not asked.no_installer,
    )


def _version(text: str) -> str:
    # The one form that dpkg, Windows, macOS and Python all put in the same order.
    if not re.fullmatch(r"[0-9]+\.[0-9]+\.[0-9]+", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not three numbers, such as 1.2.0")
    return text


def _address(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise argparse.ArgumentTypeError(f"{text!r} is not a web address, which starts with https://")
    return text


def _root(text: str) -> Path:
    try:
        read_root(Path(text))
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{text} cannot be read: {error}") from error
    except NotSigned as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return Path(text).absolute()
