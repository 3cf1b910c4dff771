"""Makes the checkout's `.venv`, and hands the process over to a program in it.

Standard library only, in syntax that Python 3.6 can read, so that an old Python gets as far as its message.
"""

import hashlib
import importlib.util
import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Clipferry needs Python 3.11 or newer, and this is {sys.version_info[0]}.{sys.version_info[1]}.\n"
        "Install a newer one from https://www.python.org/downloads/ and run this again with it."
    )

CHECKOUT = Path(__file__).resolve().parent.parent
_VENV = CHECKOUT / ".venv"
_PINS = "constraints.txt"
_STAMP = _VENV / "set-up.json"
_LOCK = _VENV / "set-up.lock"


def program(name: str) -> Path:
    return _VENV / "Scripts" / f"{name}.exe" if sys.platform == "win32" else _VENV / "bin" / name


def set_up(*extras: str) -> bool:
    """Installs what is missing or out of date, with these extras, and says whether there was any."""
    if _is_ready(extras):
        return False
    try:
        with _only_set_up():
            if not _is_ready(extras):
                _install(extras)
    except OSError as error:
        sys.exit(f"Clipferry cannot set itself up: {error}\nIt needs a folder that you can write to.")
    except KeyboardInterrupt:
        say("Set-up was stopped. It will start again next time.")
        sys.exit(130)
    return True


def become(name: str, arguments: list[str]) -> None:
    """Never returns: signals, streams and the exit status are the program's from here on."""
    command = [str(program(name)), *arguments]
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows has no exec. Its console gives Ctrl+C to the program too, so this process only waits.
    signal.signal(signal.SIGINT, lambda *_: None)
    from job_object import kill_with_this_process

    child = subprocess.Popen(command)
    kill_with_this_process(child.pid)
    sys.exit(child.wait())


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def succeeds(*command: str) -> bool:
    """Runs a step of the set-up, leaving standard input and output to the program that follows."""
    return subprocess.call(command, cwd=CHECKOUT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def _wanted(extras: Iterable[str]) -> dict[str, Any]:
    recipe = b"".join((CHECKOUT / name).read_bytes() for name in ("pyproject.toml", _PINS))
    every = sorted({*extras, *_installed().get("extras", ())})
    return {"checkout": str(CHECKOUT), "recipe": hashlib.sha256(recipe).hexdigest(), "extras": every}


def _installed() -> dict[str, Any]:
    try:
        return dict(json.loads(_STAMP.read_bytes()))
    except (OSError, ValueError):
        return {}


def _is_ready(extras: Iterable[str]) -> bool:
    present = program("python").exists() and program("clipferry").exists()
    return present and _installed() == _wanted(extras)


def _install(extras: Iterable[str]) -> None:
    say("Setting up Clipferry. This takes about a minute, and needs the internet.")
    python, before = program("python"), _installed()
    is_sound = python.exists() and before.get("checkout") == str(CHECKOUT)
    # With no stamp at all the venv is somebody's own, and is added to.
    if not is_sound and _STAMP.exists():
        _empty_venv()
    wanted = _wanted(extras)
    # An empty stamp marks a set-up that is under way, or was cut short.
    _STAMP.write_text("")
    if not is_sound:
        _make_venv()
    options = ("--quiet", "--disable-pip-version-check", "--prefer-binary", "--no-compile", "-c", _PINS)
    project = f".[{','.join(wanted['extras'])}]" if wanted["extras"] else "."
    if not succeeds(str(python), "-m", "pip", "install", *options, "--editable", project):
        sys.exit(
            "Clipferry's packages could not be installed; pip says why above.\n"
            "Check the internet connection and the free disk space, then run this again."
        )
    # pip would compile on one core, and leave Clipferry's own code to its first start.
    succeeds(str(python), "-W", "ignore", "-m", "compileall", "-qq", "-j", "0", str(_VENV), "src")
    _STAMP.write_text(json.dumps(wanted))


def _make_venv() -> None:
    has_modules = all(importlib.util.find_spec(name) for name in ("venv", "ensurepip"))
    if not (has_modules and succeeds(sys.executable, "-m", "venv", str(_VENV))):
        sys.exit(
            f"{sys.executable} cannot make a virtual environment. On Debian or Ubuntu, run:\n"
            f"  sudo apt-get install python3.{sys.version_info[1]}-venv\n"
            "Elsewhere, install Python from https://www.python.org/downloads/. Then run this again."
        )


def _empty_venv() -> None:
    for entry in set(_VENV.iterdir()) - {_LOCK, _STAMP}:
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink()


@contextmanager
def _only_set_up() -> Iterator[None]:
    """A second start waits for the first. The system frees the lock of one that is killed."""
    _VENV.mkdir(exist_ok=True)
    with _LOCK.open("a") as lock:
        if sys.platform == "win32":
            import msvcrt

            while True:
                # Each try gives up after ten seconds.
                with suppress(OSError):
                    msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
                    break
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
