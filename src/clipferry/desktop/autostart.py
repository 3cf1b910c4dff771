"""Start at login: an XDG autostart entry, a value under HKCU's Run key, or a LaunchAgent."""

import hashlib
import os
import plistlib
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from clipferry.data_dir import DataDir
from clipferry.desktop.launch import INSTALLED, launch_command
from clipferry.domain.problems import Refusal, desktop
from clipferry.store.files.atomic_write import replace_file

SYSTEM = sys.platform
_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"


def set_autostart(home: DataDir, is_wanted: bool) -> None:
    """Makes, mends or removes this data folder's entry. Practice never has one."""
    if home.practice:
        return
    # The installed program outlasts every version that an update brings.
    name, command = "Clipferry", [*launch_command(os.environ.get(INSTALLED)), "open", "--hidden"]
    if not home.is_usual:
        name += "-" + hashlib.sha256(os.fsencode(home.base)).hexdigest()[:8]
        command += ["--data-folder", str(home.base)]
    try:
        if SYSTEM == "win32":
            _set_run_value(name, subprocess.list2cmdline(command) if is_wanted else None)
        elif SYSTEM == "darwin":
            label = f"app.clipferry.{name}"
            file = Path.home() / "Library" / "LaunchAgents" / f"{label}.plist"
            _set_file(file, _launch_agent(label, command) if is_wanted else None)
        else:
            config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
            file = config / "autostart" / f"{name.lower()}.desktop"
            _set_file(file, desktop_entry(command) if is_wanted else None)
    except OSError as error:
        raise Refusal(desktop.LOGIN_NOT_SET(error=error.strerror or type(error).__name__)) from error


def desktop_entry(command: Sequence[str]) -> bytes:
    # The specification escapes twice: each argument within its quotes, and then the whole value.
    quoted = " ".join('"' + re.sub(r'(["`$\\])', r"\\\1", argument) + '"' for argument in command)
    value = quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r").replace("%", "%%")
    return os.fsencode(f"[Desktop Entry]\nType=Application\nName=Clipferry\nExec={value}\nTerminal=false\n")


def _launch_agent(label: str, command: Sequence[str]) -> bytes:
    # Without "Interactive", launchd throttles the disk and the processor.
    return plistlib.dumps(
        {"Label": label, "ProgramArguments": command, "RunAtLoad": True, "ProcessType": "Interactive"}
    )


def _set_file(file: Path, content: bytes | None) -> None:
    if content is None:
        if os.path.lexists(file):
            file.unlink()
    # The desktop's own switch adds a line to the entry, and that choice stands.
    elif not (file.exists() and set(content.splitlines()) <= set(file.read_bytes().splitlines())):
        file.parent.mkdir(parents=True, exist_ok=True)
        replace_file(file, content)


def _set_run_value(name: str, command_line: str | None) -> None:
    if sys.platform == "win32":
        import winreg

        with winreg.CreateKeyEx(winreg.HKEY_CURRENT_USER, _RUN_KEY, access=winreg.KEY_SET_VALUE) as key:
            if command_line:
                winreg.SetValueEx(key, name, 0, winreg.REG_SZ, command_line)
            else:
                with suppress(FileNotFoundError):
                    winreg.DeleteValue(key, name)
