"""The backup file for another computer: a ZIP of a manifest and a database."""

import io
import json
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from clipferry import __version__
from clipferry.domain.problems import Refusal, data
from clipferry.features.recovery.model import Manifest
from clipferry.features.recovery.problems import (
    BACKUP_FILE_TOO_LARGE,
    BACKUP_FILE_UNREADABLE,
    NOT_A_BACKUP_FILE,
)
from clipferry.intake.folders import printable
from clipferry.store.failures import disk_failures

FORMAT = 1
"""Raised by any change that an earlier release would misread."""
MAX_BYTES = 2 * 1024**3
_MANIFEST, _DATABASE = "clipferry-backup.json", "clipferry.db"
_LIMITS = {_MANIFEST: 128 * 1024**2, _DATABASE: MAX_BYTES}
_BLOCK = 1024**2
# RuntimeError is what zipfile raises for a password, and for a method that it does not know.
_DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, LookupError, ValueError, TypeError, RuntimeError)


def pack(file: Path, manifest: Manifest, database: Path) -> bytes:
    """The content for `file`. Refuses what could not be read again."""
    head = {"format": FORMAT, "version": __version__} | manifest.model_dump(mode="json")
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, json.dumps(head, ensure_ascii=False, indent=1))
        archive.write(database, _DATABASE)
        _refuse_oversized(file, archive)
    return content.getvalue()


def read_manifest(file: Path) -> Manifest:
    with _open(file) as archive:
        head = json.loads(archive.read(_MANIFEST))
        # A newer release may store values that this one takes for damage, even with the same tables.
        if head["format"] > FORMAT or _numbers(head["version"]) > _numbers(__version__):
            raise Refusal(data.DATA_TOO_NEW(file=str(printable(file))))
        return Manifest.model_validate(head)


def extract_database(file: Path, folder: Path) -> Path:
    path = folder / _DATABASE
    with _open(file) as archive, archive.open(_DATABASE) as packed:
        while block := packed.read(_BLOCK):
            with disk_failures(folder), path.open("ab") as unpacked:
                unpacked.write(block)
    return path


@contextmanager
def _open(file: Path) -> Iterator[ZipFile]:
    name = str(printable(file))
    try:
        if not file.is_file():
            raise Refusal(BACKUP_FILE_UNREADABLE(file=name))
        if file.stat().st_size > MAX_BYTES:
            raise Refusal(BACKUP_FILE_TOO_LARGE(file=name, limit_bytes=MAX_BYTES))
        with ZipFile(file) as archive:
            _refuse_oversized(file, archive)
            yield archive
    except PermissionError as error:
        raise Refusal(BACKUP_FILE_UNREADABLE(file=name)) from error
    except (OSError, *_DAMAGE) as error:
        raise Refusal(NOT_A_BACKUP_FILE(file=name)) from error


def _refuse_oversized(file: Path, archive: ZipFile) -> None:
    """The stated size can be trusted, since zipfile reads no further."""
    for member, limit in _LIMITS.items():
        if archive.getinfo(member).file_size > limit:
            raise Refusal(BACKUP_FILE_TOO_LARGE(file=str(printable(file)), limit_bytes=limit))


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)[:3]]
