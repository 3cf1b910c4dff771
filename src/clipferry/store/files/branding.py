"""Finds and reads the branding file."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from defusedxml.ElementTree import parse

from clipferry.bundle import bundled
from clipferry.data_dir import DataDir
from clipferry.domain.branding import Branding
from clipferry.domain.problems import Problem, ProblemKind, Refusal, branding

_FILE = "branding.toml"
_LARGEST_FILE = 64 * 1024
_LARGEST_LOGO = 2 * 1024 * 1024
_MOST_PIXELS = 4096 * 4096
_LONGEST_NAME, _LONGEST_FOOTER = 30, 120
_COLOUR = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")
_LINK = re.compile(r"https?://[^\s/]+\S*|mailto:\S+@\S+", re.IGNORECASE)


def read_branding(path: Path) -> Branding:
    """Raises a `Refusal` that names the key. A key that is missing or empty keeps its default."""
    colour = (_colour, branding.BAD_COLOUR, 0)
    rules: dict[str, tuple[Callable[[str], object], ProblemKind, int]] = {
        "name": (partial(_line, _LONGEST_NAME), branding.BAD_TEXT, _LONGEST_NAME),
        "logo": (partial(_logo, path.absolute().parent), branding.BAD_LOGO, _LARGEST_LOGO),
        "accent": colour,
        "side_bar": colour,
        "support_link": (lambda text: text if _LINK.fullmatch(text) else None, branding.BAD_LINK, 0),
        "report_footer": (partial(_line, _LONGEST_FOOTER), branding.BAD_TEXT, _LONGEST_FOOTER),
    }
    values: dict[str, Any] = {}
    for key, written in _table(path).items():
        if key not in rules:
            raise Refusal(branding.UNKNOWN_KEY(path=str(path), key=key))
        read, fault, limit = rules[key]
        if isinstance(written, str) and not written.strip():
            continue
        values[key] = read(written.strip()) if isinstance(written, str) else None
        if values[key] is None:
            raise Refusal(fault(path=str(path), key=key, limit=limit, limit_bytes=limit))
    return Branding(**values)


def branding_for(home: DataDir) -> tuple[Branding, Problem | None]:
    """The branding in force, and why a file was passed over. Each file is read once in a run."""
    named = os.environ.get("CLIPFERRY_BRANDING")
    return _first_sound(Path(named).expanduser() if named else None, home.base / _FILE)


@cache
def _first_sound(named: Path | None, in_data_folder: Path) -> tuple[Branding, Problem | None]:
    own = named or (in_data_folder if os.path.lexists(in_data_folder) else None)
    problem = None
    for path in filter(None, (own, bundled("resources") / _FILE)):
        try:
            return read_branding(path), problem
        except Refusal as refusal:
            problem = problem or refusal.problem
    return Branding(), problem


def _table(path: Path) -> dict[str, object]:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise ValueError(f"> {_LARGEST_FILE // 1024} KB")
        # Text that is copied from a web page or a chat brings no-break spaces along.
        return tomllib.loads(path.read_text("utf-8-sig").replace("\N{NO-BREAK SPACE}", " "))
    except (OSError, ValueError, RecursionError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise Refusal(branding.UNREADABLE(path=str(path), error=reason)) from error


def _line(longest: int, text: str) -> str | None:
    is_one_line = all(unicodedata.category(letter) not in ("Cc", "Zl", "Zp") for letter in text)
    text = unicodedata.normalize("NFC", text)
    return text if is_one_line and len(text) <= longest else None


def _colour(text: str) -> str | None:
    if not (found := _COLOUR.fullmatch(text.lower())):
        return None
    digits = found[1]
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def _logo(folder: Path, name: str) -> Path | None:
    file = folder / name
    try:
        is_sound = file.is_file() and file.stat().st_size <= _LARGEST_LOGO and _is_picture(file)
    except (OSError, ValueError, SyntaxError, LookupError):
        return None
    return file if is_sound else None


def _is_picture(file: Path) -> bool:
    if file.suffix.lower() == ".svg":
        root = parse(file).getroot()
        links = (value for part in root.iter() for name, value in part.items() if name.endswith("href"))
        # Whatever it took from another file or address would be fetched while a report is made.
        return root.tag.rpartition("}")[2] == "svg" and all(link.startswith(("#", "data:")) for link in links)

    from PIL import Image

    try:
        with Image.open(file, formats=("PNG", "JPEG")) as picture:
            if picture.width * picture.height > _MOST_PIXELS:
                return False
            picture.load()
    except Image.DecompressionBombError:
        return False
    return True
