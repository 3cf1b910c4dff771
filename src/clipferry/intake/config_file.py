"""Finds and reads the config file of a folder."""

import difflib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from clipferry.domain.problems import Problem, Refusal, configs
from clipferry.intake import loose_json
from clipferry.intake.encoding import decode
from clipferry.intake.layouts import Config, read_document
from clipferry.intake.section import excerpt

CONFIG_NAMES = ("config.json", "prod.json", "data.json")
MAX_CONFIG_BYTES = 1024**2

_NEAR_MISS = re.compile(
    r"(?:config|prod)(?:\W.*)?\.(?:json\w?|txt|rtf)|(?:config|prod|data)\.json\W.*|config"
)
_FLAT_PRODUCT = re.compile(rb"item_id|affiliate_short_link|product_url")
_RICH_TEXT = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def find_config(files: Sequence[Path]) -> tuple[Path, Config] | None:
    """The first config file among a folder's files that describes a product. Raises `Refusal`."""
    for path in config_candidates(files):
        if config := read_config(path):
            return path, config
    return None


def why_no_config(folder: Path, files: Sequence[Path]) -> Problem:
    """Explains why `find_config` found nothing."""
    candidates = config_candidates(files)
    for path in files:
        name = path.name.casefold().strip()
        is_close = _NEAR_MISS.fullmatch(name) or difflib.get_close_matches(
            name, CONFIG_NAMES[:1], cutoff=0.85
        )
        if is_close and path not in candidates:
            return configs.CONFIG_MISNAMED(folder=folder.name, file=path.name)
    if candidates:
        return configs.CONFIG_NOT_A_PRODUCT(folder=folder.name, file=candidates[0].name)
    return configs.NO_CONFIG(folder=folder.name)


def read_config(path: Path) -> Config | None:
    """None for a file that describes no product. Raises `Refusal`."""
    return read_document(parse_config(path), path.name)


def parse_config(path: Path) -> Any:
    """The file's JSON, or None for a broken file that was never a product's. Raises `Refusal`."""
    data = _read(path)
    try:
        return _parse(data, path.name)
    except Refusal:
        # Many programs keep a data.json, so a broken one is a fault only where it was a product's.
        if path.name.casefold() == "data.json" and not _FLAT_PRODUCT.search(data.replace(b"\0", b"")):
            return None
        raise


def config_candidates(files: Sequence[Path]) -> list[Path]:
    named = [path for path in files if path.name.casefold() in CONFIG_NAMES]
    return sorted(named, key=lambda path: (CONFIG_NAMES.index(path.name.casefold()), not path.name.islower()))


def _read(path: Path) -> bytes:
    try:
        # Opening a pipe or a device could wait for ever.
        if path.is_file():
            with path.open("rb") as file:
                return file.read(MAX_CONFIG_BYTES + 1)
    except OSError:
        pass
    raise Refusal(configs.PATH_UNREADABLE(path=path.name))


def _parse(data: bytes, file: str) -> Any:
    if len(data) > MAX_CONFIG_BYTES:
        raise Refusal(configs.CONFIG_TOO_LARGE(file=file, limit_bytes=MAX_CONFIG_BYTES))
    if data.startswith(_RICH_TEXT):
        raise Refusal(configs.CONFIG_NOT_PLAIN_TEXT(file=file))
    try:
        text = decode(data)
    except UnicodeDecodeError as damaged:
        line = data.count(b"\n", 0, damaged.start) + 1
        raise Refusal(configs.CONFIG_DAMAGED_LETTERS(file=file, line=line)) from damaged
    if not text.strip():
        raise Refusal(configs.CONFIG_EMPTY(file=file))
    try:
        return loose_json.parse(text)
    except loose_json.TooDeep as deep:
        raise Refusal(configs.CONFIG_TOO_DEEP(file=file, limit=loose_json.MAX_DEPTH)) from deep
    except loose_json.BadSyntax as fault:
        lines = text.split("\n")
        line = min(fault.line, len(lines))
        kind = configs.CONFIG_CUT_SHORT if fault.ends_early else configs.CONFIG_SYNTAX
        raise Refusal(kind(file=file, line=line, text=excerpt(lines[line - 1]))) from fault
