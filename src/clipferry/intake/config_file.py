"""Finds and reads the config file of a folder."""

import difflib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from clipferry.domain.problems import Problem, Refusal, configs
from clipferry.intake.json_file import parse_json, read_start
from clipferry.intake.layouts import Config, read_document

CONFIG_NAMES = ("config.json", "prod.json", "data.json")
MAX_CONFIG_BYTES = 1024**2

_NEAR_MISS = re.compile(
    r"(?:config|prod)(?:\W.*)?\.(?:json\w?|txt|rtf)|(?:config|prod|data)\.json\W.*|config"
)
_FLAT_PRODUCT = re.compile(rb"item_id|affiliate_short_link|product_url")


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
    data = read_start(path, MAX_CONFIG_BYTES)
    try:
        if len(data) > MAX_CONFIG_BYTES:
            raise Refusal(configs.CONFIG_TOO_LARGE(file=path.name, limit_bytes=MAX_CONFIG_BYTES))
        return parse_json(data, path.name)
    except Refusal:
        # Many programs keep a data.json, so a broken one is a fault only where it was a product's.
        if path.name.casefold() == "data.json" and not _FLAT_PRODUCT.search(data.replace(b"\0", b"")):
            return None
        raise


def config_candidates(files: Sequence[Path]) -> list[Path]:
    named = [path for path in files if path.name.casefold() in CONFIG_NAMES]
    return sorted(named, key=lambda path: (CONFIG_NAMES.index(path.name.casefold()), not path.name.islower()))
