import plistlib
import re
import shlex
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from clipferry.data_dir import DataDir
from clipferry.desktop import autostart
from clipferry.desktop.autostart import desktop_entry, set_autostart
from clipferry.desktop.launch import launch_command
from clipferry.domain.problems import Refusal


@pytest.fixture
def user(tmp_path, monkeypatch):
    folder = tmp_path / "ผู้ใช้"
    monkeypatch.setattr(Path, "home", lambda: folder)
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return folder


def entries(user):
    return [path for path in user.rglob("*") if path.is_file()]


def test_a_pip_install_and_a_frozen_app_start_themselves(monkeypatch, tmp_path):
    monkeypatch.delenv("APPIMAGE", raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python.exe"))
    assert launch_command() == [sys.executable, "-P", "-m", "clipferry"]
    (tmp_path / "pythonw.exe").touch()
    assert launch_command()[0] == str(tmp_path / "pythonw.exe")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert launch_command() == [sys.executable]
    monkeypatch.setenv("APPIMAGE", "/apps/Clipferry.AppImage")
    assert launch_command() == ["/apps/Clipferry.AppImage"]


def test_a_desktop_entry_escapes_as_its_specification_says():
    entry = desktop_entry(["/my apps/ร้าน", '100% "$a" `b` \\', "x\nHidden=true"]).decode()
    assert r'Exec="/my apps/ร้าน" "100%% \\"\\$a\\" \\`b\\` \\\\" "x\nHidden=true"' in entry.splitlines()


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_each_data_folder_has_its_own_entry_and_practice_has_none(user, tmp_path, monkeypatch, platform):
    monkeypatch.setattr(autostart, "SYSTEM", platform)
    home = DataDir(tmp_path / "my shop")
    set_autostart(DataDir(home.base, practice=True), True)
    assert not entries(user)

    set_autostart(home, True)
    (entry,) = entries(user)
    if platform == "darwin":
        command = plistlib.loads(entry.read_bytes())["ProgramArguments"]
    else:
        command = shlex.split(re.search("Exec=(.*)", entry.read_text("utf-8"))[1].replace("\\\\", "\\"))
    assert command == [*launch_command(), "open", "--hidden", "--data-folder", str(home.base)]

    set_autostart(DataDir(home.base, practice=True), False)
    set_autostart(DataDir(tmp_path / "other shop"), False)
    assert entries(user) == [entry]
    set_autostart(home, False)
    assert not entries(user)


def test_the_desktops_own_switch_stands_and_a_moved_program_is_followed(user, tmp_path, monkeypatch):
    set_autostart(DataDir(tmp_path), True)
    (entry,) = entries(user)
    entry.write_bytes(entry.read_bytes() + b"Hidden=true\n")
    set_autostart(DataDir(tmp_path), True)
    assert b"Hidden=true" in entry.read_bytes()
    monkeypatch.setattr(sys, "executable", "moved-python")
    set_autostart(DataDir(tmp_path), True)
    assert b'Exec="moved-python"' in entry.read_bytes()


def test_an_entry_that_cannot_be_written_is_explained(user, tmp_path):
    user.write_text("a file, where the folder should be")
    with pytest.raises(Refusal) as refusal:
        set_autostart(DataDir(tmp_path), True)
    assert refusal.value.problem.code == "login_not_set"


def test_windows_gets_one_quoted_command_line(monkeypatch):
    values = {}
    registry = SimpleNamespace(
        HKEY_CURRENT_USER=1,
        KEY_SET_VALUE=2,
        REG_SZ=3,
        CreateKeyEx=lambda *_, access: nullcontext(values),
        SetValueEx=lambda key, name, _reserved, _kind, value: key.update({name: value}),
        DeleteValue=dict.pop,
    )
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(autostart, "SYSTEM", "win32")
    monkeypatch.setattr(autostart, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(autostart, "launch_command", lambda _: [r"C:\Program Files\Clipferry.exe"])
    monkeypatch.delenv("CLIPFERRY_HOME")
    set_autostart(DataDir.find(), True)
    assert values == {"Clipferry": r'"C:\Program Files\Clipferry.exe" open --hidden'}
    set_autostart(DataDir.find(), False)
    assert values == {}
