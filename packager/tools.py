"""Runs the programs that a build needs."""

import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from packager.order import BuildFailed


def require(program: str, mend: str) -> str:
    if not (found := shutil.which(program)):
        raise BuildFailed(f"The build needs {program}. {mend}")
    return found


def run(*command: str | Path, env: Mapping[str, str] | None = None) -> str:
    """What it printed. Its complaints are shown only if it fails."""
    done = subprocess.run(
        command, env=env, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise BuildFailed(f"{(done.stdout + done.stderr)[-6000:]}\n{Path(command[0]).name} failed, as above.")
    return done.stdout
