"""Writes in the seller's own folders: a file is whole or not there, and nothing is lost."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from clipferry.domain.folder_names import folded, folder_name, numbered
from clipferry.domain.problems import Refusal, products
from clipferry.intake.config_draft import ConfigDraft
from clipferry.intake.folders import printable, real_path

BACKUPS = ".config-backups"


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(products.FOLDER_UNWRITABLE(folder=str(printable(folder)))) from error


@contextmanager
def hidden_part(folder: Path) -> Iterator[Path]:
    """A path that no scan sees, for a file that is renamed once it is whole."""
    part = folder / f".{uuid4().hex[:12]}.part"
    try:
        yield part
    finally:
        with suppress(OSError):
            part.unlink()


def flush(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def replace_file(path: Path, content: bytes) -> None:
    """Unlike the data folder's files, this one stays readable to whoever shares the folder."""
    path = real_path(path)
    with writing_in(path.parent), hidden_part(path.parent) as part:
        with part.open("xb") as file:
            file.write(content)
            flush(file)
        with suppress(OSError):
            shutil.copymode(path, part)
        part.replace(path)


def save(draft: ConfigDraft) -> None:
    content, path = draft.to_bytes(), draft.path
    with writing_in(path.parent):
        if path.is_file():
            (path.parent / BACKUPS).mkdir(exist_ok=True)
            names = (path.parent / BACKUPS / f"{path.name}.{number}.bak" for number in count(1))
            replace_file(next(name for name in names if not name.exists()), path.read_bytes())
    replace_file(path, content)


class NewFolders:
    """Makes folders side by side, whose names differ on every system."""

    def __init__(self, parent: Path) -> None:
        self._parent = parent
        with writing_in(parent):
            parent.mkdir(parents=True, exist_ok=True)
            # An empty folder is free, since a crash may have left it without its config file.
            self._taken = {folded(path.name) for path in parent.iterdir() if not _is_empty_folder(path)}

    def make(self, product_name: str) -> Path:
        name = next(name for name in numbered(folder_name(product_name)) if folded(name) not in self._taken)
        self._taken.add(folded(name))
        with writing_in(self._parent):
            (self._parent / name).mkdir(exist_ok=True)
        return self._parent / name


def _is_empty_folder(path: Path) -> bool:
    try:
        return not any(path.iterdir())
    except OSError:
        return False
