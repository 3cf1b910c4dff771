"""Which of the files that PyInstaller collects the app really uses."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import PurePath

from packager.order import BuildFailed

QT_MODULES = ("Core", "Gui", "Multimedia", "MultimediaWidgets", "Network", "Widgets")
UNUSED_MODULES = (
    # These load GPL libraries. QtPy, which qtawesome uses, tries the last.
    *("readline", "_gdbm", "_dbm", "PySide6.QtDataVisualization"),
    *("curses", "_curses", "tkinter", "_tkinter", "pydoc_data", "lib2to3", "test"),
    *("PIL.ImageQt", "PIL.ImageTk"),
    *("pydantic.mypy", "pydantic.v1", "sqlalchemy.testing", "alembic.testing"),
    *("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets", "PySide6.QtTest", "PySide6.QtDBus"),
)

# As Linux, Windows and macOS name them. On macOS a link of the bare name stands beside each framework.
_QT_LIBRARY = re.compile(r"(?:^|/)(?:lib)?Qt6(\w+)\.(?:so|dll)|Qt(\w+)\.framework/|^Qt(\w+)$")
_QT_PLUGINS = (
    r"platforms/(lib)?q(xcb|windows|cocoa|offscreen)\.",
    r"imageformats/(lib)?q(jpeg|svg|webp|ico)\.",
    r"platforminputcontexts/lib(compose|ibus)",
    r"platformthemes/libqxdgdesktopportal",
    r"iconengines/",
    r"multimedia/(lib)?ffmpegmediaplugin\.",
)
# Of the files that match a key, only those that match its value are kept.
_ONLY = {
    r"^PySide6/(Qt/)?plugins/": "|".join(_QT_PLUGINS),
    r"^babel/locale-data/": r"/(root|en|th|en_US|en_US_POSIX|th_TH)\.dat$",
    r"^googleapiclient/discovery_cache/documents/": r"/youtube\.v3\.json$",
    r"^qtawesome/fonts/": r"/materialdesignicons6-",
}
_NEVER = (
    r"^PySide6/(Qt/)?translations/",
    r"opengl32sw\.dll$",
    r"\.dist-info/(sboms/|RECORD$)",
    # Windows 10 has its own.
    r"^(api-ms-win-.*|ucrtbase)\.dll$",
)
_GPL_QT = "Charts|DataVisualization|Graphs|HttpServer|NetworkAuth|Quick3D|QuickTimeline"
_GPL = re.compile(rf"readline|gdbm|imagequant|x26[45]|virtualkeyboard|Qt6?({_GPL_QT})", re.I)
# The demo runs without some of these, so it would not show that they are gone.
_ESSENTIALS = (
    r"^pymediainfo/.*(?i:mediainfo)\.",
    r"^imageio_ffmpeg/binaries/ffmpeg",
    r"^tzdata/zoneinfo/Asia/Bangkok$",
    r"^keyring-.*/entry_points\.txt$",
    r"^keyring\.backends\.Windows$",
    r"^certifi/cacert\.pem$",
    r"^uharfbuzz/",
    r"^_pi_heif\.",
    r"^babel/locale-data/th\.dat$",
    r"^qtawesome/fonts/.*\.ttf$",
    r"/platforms/(lib)?qoffscreen\.",
    r"/platforms/(lib)?q(xcb|windows|cocoa)\.",
    r"/multimedia/(lib)?ffmpegmediaplugin\.",
    r"(^|/)(lib)?avcodec\b",
    r"^psycopg_binary.*/libpq\b",
)


def needed_qt_libraries(binaries: Mapping[str, str], imports_of: Callable[[str], Iterable[str]]) -> set[str]:
    """Those that the kept modules and plugins are linked to, which differs by system and by Qt's version.

    `binaries` gives each one's source by its place in the app.
    """
    needed: set[str] = set()
    unread = {place for place in binaries if place.startswith("PySide6")}
    while kept := {place for place in unread if is_used(place, needed)}:
        unread -= kept
        linked = (_qt_library(name) for place in kept for name in imports_of(binaries[place]))
        needed.update(filter(None, linked))
    return needed


def is_used(place: str, qt_libraries: Collection[str]) -> bool:
    """`place` is a file's path within the app."""
    path = PurePath(place).as_posix()
    if (library := _qt_library(path)) and library not in qt_libraries:
        return False
    is_spare = any(re.search(kind, path) and not re.search(kept, path) for kind, kept in _ONLY.items())
    return not is_spare and not any(re.search(kind, path) for kind in _NEVER)


def require_essentials(places: Sequence[str]) -> None:
    paths = [PurePath(place).as_posix() for place in places]
    if missing := [kind for kind in _ESSENTIALS if not any(re.search(kind, path) for path in paths)]:
        raise BuildFailed(f"The app would lack {', '.join(missing)}. Collect it in packager/clipferry.spec.")


def refuse_gpl(libraries: Iterable[str]) -> None:
    if found := sorted(filter(_GPL.search, libraries)):
        raise BuildFailed(
            f"GPL code would be loaded into the app: {', '.join(found)}. "
            "Add the module that needs it to UNUSED_MODULES in packager/trimming.py."
        )


def _qt_library(path: str) -> str | None:
    found = _QT_LIBRARY.search(path)
    return next(filter(None, found.groups())) if found else None
