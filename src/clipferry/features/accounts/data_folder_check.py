"""The check-up's look at each file of the data folder."""

import configparser
import json
from collections.abc import Callable, Iterator
from pathlib import Path

from clipferry.data_dir import DataDir
from clipferry.domain.problems import Problem, Refusal, data
from clipferry.features.services import Services
from clipferry.store.files.branding import read_branding
from clipferry.store.files.unsaved_file import parse_unsaved


def damaged_files(services: Services) -> list[Problem]:
    home, context = services.home, services.context
    damage = services.settings.current().damage
    return [
        *context.database.find_damage(),
        *([damage] if damage else []),
        *(data.SETTING_IGNORED(file=str(home.settings), key=key) for key in services.settings.unknown_keys()),
        *context.vault.find_damage(),
        *_branding(home.base / "branding.toml"),
        *(data.SPARE_FILE_DAMAGED(file=str(path)) for path, parse in _spares(home) if _fails(parse, path)),
    ]


def _spares(home: DataDir) -> Iterator[tuple[Path, Callable[[bytes], object]]]:
    """The files that Clipferry can do without, each with what raises if it is damaged."""
    yield home.folder / "unsaved.json", parse_unsaved
    yield home.window_state, _parse_ini
    yield home.versions / "current.json", json.loads
    if home.practice:
        yield home.practice_channel / "port", int
        yield from ((record, json.loads) for record in sorted(home.practice_channel.glob("*/*.json")))


def _fails(parse: Callable[[bytes], object], path: Path) -> bool:
    try:
        parse(path.read_bytes())
    except FileNotFoundError:
        return False
    except (OSError, ValueError, RecursionError, configparser.Error):
        return True
    return False


def _parse_ini(content: bytes) -> None:
    configparser.RawConfigParser(strict=False).read_string(content.decode())


def _branding(path: Path) -> Iterator[Problem]:
    try:
        if path.exists():
            read_branding(path)
    except Refusal as refusal:
        yield refusal.problem
