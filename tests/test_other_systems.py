"""What Windows and macOS do differently, acted out here."""

import json
import os
import sys
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path

import pytest
from loguru import logger

from clipferry.app import logs
from clipferry.app.home import Home
from clipferry.app.launching import launch_command
from clipferry.practice.records import QuotaDay, Shelf
from clipferry.store import patience
from clipferry.store.files import replace_file
from clipferry.store.settings_file import SettingsFile
from clipferry.store.sqlite import SqliteDatabase
from clipferry.store.vault import Vault


def refuse(*_):
    raise PermissionError(13, "The process cannot access the file")


@pytest.fixture
def busy_files(monkeypatch):
    """Every replacing and every reading is refused twice before it works."""
    monkeypatch.setattr(patience, "PAUSES_S", (0, 0))
    for name in ("replace", "read_bytes"):
        turns = cycle([refuse, refuse, getattr(Path, name)])
        monkeypatch.setattr(Path, name, lambda *arguments, turns=turns: next(turns)(*arguments))


def test_a_file_that_is_held_for_a_moment_loses_nothing(tmp_path, busy_files):
    settings = SettingsFile(tmp_path / "settings.json", {})
    settings.change({"theme": "dark"})
    settings.change({"language": "en"})
    assert (settings.current().theme, settings.current().language) == ("dark", "en")

    vault = Vault(tmp_path / "vault", guarded=False)
    vault.put("token:a", {"kept": True})
    assert vault.get("token:a") == {"kept": True}

    replace_file(tmp_path / "config.json", b"{}")
    assert (tmp_path / "config.json").read_text() == "{}"

    day = Shelf(tmp_path / "practice", QuotaDay).add("today", uploads=3)
    assert json.loads(day.file("json").read_text())["uploads"] == 3


def test_a_file_that_stays_held_is_reported(monkeypatch):
    monkeypatch.setattr(patience, "PAUSES_S", (0, 0))
    with pytest.raises(PermissionError):
        patience.patiently(refuse)


def test_a_log_that_cannot_be_renamed_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "LARGEST_FILE_BYTES", 10_000)
    monkeypatch.setattr(os, "rename", refuse)
    monkeypatch.setattr(os, "replace", refuse)
    logs.start_logs(home := Home(tmp_path), "info")
    for number in range(100):
        logger.info("counted", number=number)
    logs.silence_logs()
    lines = (home.logs / "clipferry.jsonl").read_text().splitlines()
    assert len(lines) >= 98
    assert json.loads(lines[-1])["data"] == {"number": 99}


def test_a_commit_goes_past_the_drives_cache(tmp_path):
    database = SqliteDatabase(tmp_path / "clipferry.db", lambda: datetime.now(UTC))
    with database.read() as tx:
        assert tx.connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    database.close()


def test_the_built_command_starts_the_program_that_has_no_console(tmp_path, monkeypatch):
    (window := tmp_path / "clipferry-window.exe").touch()
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "clipferry.exe"))
    assert launch_command() == [str(window)]
