#!/usr/bin/env python3
"""Runs the tests, or builds the Windows app and its installer, on Linux under Wine.

    wine.py test [PATH...]    as test.py: the arguments go to pytest
    wine.py package [...]     as package.py, with the same options
    wine.py python [...]      the Windows Python itself, such as `python -m clipferry demo`

It needs Wine 10 or newer and micromamba on the PATH, and sets up a Windows Python on first use.
The installer takes Debian's or Ubuntu's `nsis` too.
CLIPFERRY_WINE_DIR moves what it sets up out of `.venv-wine`, and WINEPREFIX moves the prefix alone.
"""

import fcntl
import hashlib
import os
import re
import select
import shutil
import subprocess
import sys
from pathlib import Path

import windows_installer
from environment import CHECKOUT, say, succeeds

FOLDER = Path(os.environ.get("CLIPFERRY_WINE_DIR") or CHECKOUT / ".venv-wine").absolute()
PYTHON, TOOLS = FOLDER / "python", FOLDER / "tools"
PYTHON_VERSION = "3.12"
OLDEST_WINE = 10
# Newer ones need Windows's icuuc.dll, which Wine 10 lacks.
QT_VERSION = "6.8.3"
EXTRAS = ("dev", "package", "team")


def main(arguments: list[str]) -> int:
    commands = {"test": test, "package": package, "python": python}
    if not arguments or arguments[0] not in commands:
        say(__doc__)
        return 0 if arguments[:1] in (["-h"], ["--help"]) else 2
    require_programs()
    set_up()
    return commands[arguments[0]](arguments[1:])


def test(arguments: list[str]) -> int:
    os.chdir(CHECKOUT)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    # Each worker takes long to start here, which only the whole suite repays.
    workers = [] if arguments else ["-n", "3", "--dist", "worksteal"]
    return python(["-m", "pytest", *workers, *arguments])


def package(arguments: list[str]) -> int:
    """The installer is compiled outside Wine, as it is for a release."""
    wants_installer = {"--no-installer", "--help", "-h"}.isdisjoint(arguments)
    if wants_installer:
        windows_installer.require_tools()
    status = python(["-P", "-m", "packager", "--no-installer", *arguments])
    if wants_installer and status == 0:
        windows_installer.build()
    return status


def python(arguments: list[str]) -> int:
    env = os.environ | {
        "WINEPREFIX": os.environ.get("WINEPREFIX") or str(FOLDER / "prefix"),
        "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
        "WINEPATH": windows_paths(PYTHON, PYTHON / "Library" / "bin"),
        "PYTHONPATH": windows_paths(CHECKOUT / "src", CHECKOUT),
        # Wine reads file names in the locale's encoding.
        "LC_ALL": "C.UTF-8",
    }
    # Python cannot start under Wine unless its streams are pipes or a console.
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(["wine", PYTHON / "python.exe", "-u", *arguments], env=env, **streams) as wine:
        # Wine's own services inherit the pipe, and may hold it open long after the program has ended.
        while (is_ready := select.select([wine.stdout], [], [], 0.5)[0]) or wine.poll() is None:
            if is_ready:
                if not (output := wine.stdout.read1()):
                    break
                sys.stdout.buffer.write(output)
                sys.stdout.buffer.flush()
    return wine.returncode


def windows_paths(*paths: Path) -> str:
    return ";".join("Z:" + str(path).replace("/", "\\") for path in paths)


def require_programs() -> None:
    if missing := [name for name in ("wine", "micromamba") if not shutil.which(name)]:
        sys.exit(f"This needs {' and '.join(missing)} on the PATH.")
    version = subprocess.run(["wine", "--version"], capture_output=True, text=True).stdout.strip()
    if not (major := re.search(r"\d+", version)) or int(major[0]) < OLDEST_WINE:
        sys.exit(f"This needs Wine {OLDEST_WINE} or newer, and the one on the PATH says {version!r}.")


def set_up() -> None:
    """Installs what is missing or out of date. A second start waits for the first."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    recipe = b"".join((CHECKOUT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted, stamp = (
        hashlib.sha256(recipe + repr((QT_VERSION, EXTRAS)).encode()).hexdigest(),
        FOLDER / "set-up",
    )
    with (FOLDER / "set-up.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if stamp.exists() and stamp.read_text() == wanted:
            return
        say("Setting up a Windows Python. This takes about a minute, and needs the internet.")
        if not (PYTHON / "python.exe").exists():
            create_environment(PYTHON, "--platform", "win-64", f"python={PYTHON_VERSION}")
        if not (TOOLS / "bin" / "uv").exists():
            create_environment(TOOLS, "uv")
        install_packages()
        stamp.write_text(wanted)


def create_environment(folder: Path, *arguments: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    run_step("micromamba", "create", "--yes", "--quiet", "-p", str(folder), "-c", "conda-forge", *arguments)


def install_packages() -> None:
    (qt_pin := FOLDER / "qt.txt").write_text(f"shiboken6=={QT_VERSION}\n")
    run_step(
        *(str(TOOLS / "bin" / "uv"), "pip", "install", "--quiet", "--native-tls", "--only-binary", ":all:"),
        *("--python", sys.executable, "--target", str(PYTHON / "Lib" / "site-packages")),
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION),
        *("--constraint", "constraints.txt", "--constraint", str(qt_pin), "--requirement", "pyproject.toml"),
        *(f"--extra={extra}" for extra in EXTRAS),
    )


def run_step(*command: str) -> None:
    if not succeeds(*command):
        sys.exit(
            f"The set-up stopped: {Path(command[0]).name} says why above. Mend that, then run this again."
        )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
