"""Plays a Linux machine that lacks libEGL, so that no test installs anything."""

import importlib
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture
def machine(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    start, qt = importlib.import_module("start"), importlib.import_module("qt_libraries")
    machine = SimpleNamespace(user=1000, tool="apt-get", missing={"libEGL.so.1"}, ran=[], start=start.main)

    def succeeds(*command):
        machine.ran.append(command)
        if "libegl1" in command:
            machine.missing.clear()
        return True

    monkeypatch.setattr(qt, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(qt, "os", SimpleNamespace(geteuid=lambda: machine.user, environ={}))
    monkeypatch.setattr(qt, "shutil", SimpleNamespace(which=lambda tool: tool == machine.tool))
    monkeypatch.setattr(qt, "_loads", lambda name: name not in machine.missing)
    monkeypatch.setattr(qt, "succeeds", succeeds)
    monkeypatch.setattr(start.environment, "set_up", lambda *extras: False)
    monkeypatch.setattr(
        start.environment, "become", lambda name, arguments: machine.ran.append((name, *arguments))
    )
    monkeypatch.setenv("DISPLAY", ":0")
    return machine


def test_root_on_debian_gets_only_what_is_missing_installed(machine):
    machine.user = 0
    machine.start(["demo"])
    update, install, program = machine.ran
    assert (update[1], install[-2:], program) == (
        "update",
        ("--no-install-recommends", "libegl1"),
        ("clipferry", "demo"),
    )


@pytest.mark.parametrize(
    ("tool", "mend"),
    [
        ("apt-get", "sudo apt-get install libegl1\n"),
        ("dnf", "sudo dnf install 'libEGL.so.1()(64bit)'\n"),
        ("pacman", "packages that hold: libEGL.so.1\n"),
    ],
)
def test_anyone_else_gets_the_one_command(machine, capsys, tool, mend):
    machine.tool = tool
    with pytest.raises(SystemExit, match="1"):
        machine.start(["--practice"])
    assert (machine.ran, capsys.readouterr().err.endswith(mend)) == ([], True)


@pytest.mark.parametrize("arguments", [["tasks", "--json"], ["demo", "--headless"], ["--help"]])
def test_a_command_with_no_window_runs_without_them(machine, capsys, arguments):
    machine.start(arguments)
    assert (machine.ran, capsys.readouterr()) == ([("clipferry", *arguments)], ("", ""))
