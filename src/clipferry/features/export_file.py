"""Saves a file that the user asked for, whole or not at all."""

import errno
import os
from collections.abc import Callable
from pathlib import Path

from clipferry.domain.problems import Refusal, reports
from clipferry.intake.folders import printable
from clipferry.store.files.atomic_write import replace_file

_CAUSES = {errno.ENOENT: reports.NO_FOLDER, errno.ENOTDIR: reports.NO_FOLDER, errno.ENOSPC: reports.NO_ROOM}


def save_csv_or_pdf(path: Path, csv: Callable[[], bytes], pdf: Callable[[], bytes]) -> None:
    """Makes only the one that the file's name asks for."""
    if (make := {".csv": csv, ".pdf": pdf}.get(path.suffix.lower())) is None:
        raise Refusal(reports.UNKNOWN_FORMAT(file=printable(path).name))
    save_export(path, make())


def save_export(path: Path, content: bytes) -> None:
    """Whatever happens, the file is the old one or the new one."""
    try:
        # A rename would pass over the file's own protection.
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise PermissionError(path)
        replace_file(path, content)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, reports.NOT_WRITTEN)
        raise Refusal(cause(file=str(printable(path)))) from error
