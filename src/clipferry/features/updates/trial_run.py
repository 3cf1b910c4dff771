"""Starts a new version on a copy of the user's data, which it may migrate without locking the old one out."""

import json
import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from clipferry.store.failures import sqlite_failures
from clipferry.store.files.backups import copy_database

TIMEOUT_SECONDS = 300


def fault_of(program: Path, version: str, database: Path, settings: Path, scratch: Path) -> str | None:
    """Why it does not start, or None. The copy has no sign-in, so it can upload nothing."""
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(mode=0o700)
    try:
        if database.exists():
            with sqlite_failures(scratch / database.name):
                copy_database(database, scratch / database.name)
        if settings.exists():
            shutil.copy(settings, scratch)
        return _start(program, version, scratch)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def trial_command(program: Path) -> list[str]:
    """Every later release must answer this with its version."""
    return [str(program), "update", "try", "--json"]


def _start(program: Path, version: str, home: Path) -> str | None:
    apart = {"CLIPFERRY_HOME": str(home), "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}
    try:
        ran = subprocess.run(
            trial_command(program),
            env=os.environ | apart,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    with suppress(ValueError, KeyError, TypeError):
        if ran.returncode == 0 and json.loads(ran.stdout)["version"] == version:
            return None
    return f"Exit status {ran.returncode}\n{ran.stdout[-2000:]}{ran.stderr[-2000:]}"
