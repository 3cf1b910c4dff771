import json
import os
import subprocess
import sys

import pytest

from clipferry.data_dir import DataDir
from clipferry.desktop import watchdog, watchdog_client
from packager import entry
from tests.support.world import wait_until

NOTE_START = "import os, sys; print(os.environ['CLIPFERRY_AFTER'], file=open(sys.argv[1], 'a'), flush=True)\n"


@pytest.fixture
def starts(tmp_path, monkeypatch):
    """Why each start was made, after a window that runs this code has crashed."""
    monkeypatch.setattr(watchdog, "PAUSE_SECONDS", 0)
    (log := tmp_path / "starts").touch()

    def watch(code, *last_words):
        command = [sys.executable, "-IS", "-c", NOTE_START + code, str(log)]
        watchdog.watch([json.dumps(command).encode() + b"\n", *last_words])
        return log.read_text().split()

    return watch


def test_a_goodbye_is_no_crash(starts):
    assert starts("", b"[]\n") == []


@pytest.mark.parametrize("code", ["os.write(0, b'[]\\n'); os._exit(9)", "", "os._exit(1)"])
def test_a_crash_brings_the_window_back_until_it_ends_on_purpose(starts, code):
    assert starts(code, b'["half a li') == ["crash"]


def test_repeated_crashes_stop_it_and_are_told(starts):
    assert starts("os._exit(9)") == ["crash", "crash", "crash", "crashes"]


def test_crashes_far_apart_never_stop_it(starts, monkeypatch):
    monkeypatch.setattr(watchdog, "WITHIN_SECONDS", 0)
    assert starts("os._exit(9 if len(open(sys.argv[1]).readlines()) < 5 else 0)") == ["crash"] * 5


def test_a_real_watchdog_reopens_the_window_as_it_last_was(tmp_path, monkeypatch):
    monkeypatch.delenv(watchdog_client.NO_RESTART)
    line, opened = watchdog_client.WatchdogClient(is_watched=False), tmp_path / "opened"
    window = f"import sys; print(*sys.argv[1:], end='.', file=open({str(opened)!r}, 'w'), flush=True)"
    monkeypatch.setattr(watchdog_client, "launch_command", lambda: [sys.executable, "-IS", "-c", window])
    line.report(DataDir(tmp_path), hidden=False)
    line.report(DataDir(tmp_path, practice=True), hidden=True)
    os.close(line._pipe)
    said = wait_until(lambda: opened.exists() and opened.read_text())
    assert said == f"--practice open --data-folder {tmp_path} --hidden."


def test_it_can_be_turned_off_and_loads_little(monkeypatch):
    code = "import sys, clipferry.desktop.watchdog; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"PySide6", "pydantic", "loguru"} & set(loaded)
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("A watchdog started"))
    watchdog_client.WatchdogClient(is_watched=False).say_goodbye()


def test_the_built_program_can_be_its_own_watchdog(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["clipferry-window", watchdog.ARGUMENT])
    monkeypatch.setattr(entry, "restore", lambda _: None)
    monkeypatch.setattr(watchdog, "main", lambda: 7)
    assert entry.main() == 7
