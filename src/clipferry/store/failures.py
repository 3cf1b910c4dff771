"""Turns SQLite's and the disk's complaints into problems that the user can mend."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from clipferry.domain.problems import Refusal, data

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")


class StorageFailure(Refusal):
    """Nothing can be stored, so nothing may be sent."""


class DamagedRecord(Exception):
    """A stored value cannot be decoded, though the file around it is sound."""


def damage_marker(database: Path) -> Path:
    """Tells the next start to set the database aside, which cannot be done while it is open."""
    return database.with_suffix(".damaged")


def is_damage(error: BaseException | None) -> bool:
    return _name(error).startswith(_DAMAGE)


@contextmanager
def sqlite_failures(database: Path) -> Iterator[None]:
    try:
        yield
    except DamagedRecord as error:
        raise StorageFailure(data.RECORD_DAMAGED(file=str(database))) from error
    except Exception as error:
        # SQLAlchemy wraps the driver's error. It is not imported here, so that reading a setting stays quick.
        cause = getattr(error, "orig", error)
        if is_damage(cause):
            raise damaged(database) from error
        if _name(cause).startswith(_NO_ROOM):
            raise StorageFailure(data.CANNOT_WRITE(folder=str(database.parent))) from error
        raise


@contextmanager
def disk_failures(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageFailure(data.CANNOT_WRITE(folder=str(folder))) from error


def damaged(database: Path) -> StorageFailure:
    with suppress(OSError):
        damage_marker(database).touch()
    return StorageFailure(data.DATA_DAMAGED(file=str(database)))


def _name(error: BaseException | None) -> str:
    return getattr(error, "sqlite_errorname", "")
