"""Writes in the seller's own folders: a file is whole or not there, and nothing is lost."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from clipferry.domain.problems import Refusal
from clipferry.features.products.config_draft import ConfigDraft
from clipferry.features.products.folder_names import folded, folder_name, numbered
from clipferry.features.products.problems import FOLDER_UNWRITABLE, LOCALE_NOT_UTF8
from clipferry.intake.folders import printable
from clipferry.store.files.atomic_write import replace_file

BACKUPS = ".config-backups"


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(FOLDER_UNWRITABLE(folder=str(printable(folder)))) from error
    except UnicodeEncodeError as error:
        name = printable(Path(error.object)).name
        raise Refusal(LOCALE_NOT_UTF8(encoding=sys.getfilesystemencoding(), name=name)) from error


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
