import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from clipferry.domain.problems import Refusal, reports
from clipferry.intake.folders import printable, real_path

_CAUSES = {errno.ENOENT: reports.NO_FOLDER, errno.ENOTDIR: reports.NO_FOLDER, errno.ENOSPC: reports.NO_ROOM}


def save_whole(path: Path, content: bytes) -> None:
    """Whatever happens, the file is the old one or the new one."""
    try:
        _replace(real_path(path), content)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, reports.NOT_WRITTEN)
        raise Refusal(cause(file=str(printable(path)))) from error


def _replace(path: Path, content: bytes) -> None:
    # A rename would pass over the file's own protection.
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise PermissionError(path)
    part = path.with_name(f".{uuid4().hex[:12]}.part")
    try:
        with part.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, part)
        part.replace(path)
    finally:
        with suppress(OSError):
            part.unlink()
