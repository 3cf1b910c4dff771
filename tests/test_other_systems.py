"""What Windows and macOS do differently, acted out here."""

import json
import os
import sys
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path

import pytest
from loguru import logger

from clipferry import file_lock_retry
from clipferry.app.logging import setup
from clipferry.cli.main import main
from clipferry.data_dir import DataDir
from clipferry.desktop.launch import launch_command
from clipferry.desktop.long_paths import allow_long_paths
from clipferry.practice.faults import Stall
from clipferry.practice.records import QuotaDay, RecordStore
from clipferry.store.files.atomic_write import replace_file
from clipferry.store.files.settings_file import SettingsFile
from clipferry.store.files.vault import Vault
from clipferry.store.sqlite.database import SqliteDatabase
from tests.support.videos import make_product
from tests.support.world import MIB


def refuse(*_):
    raise PermissionError(13, "The process cannot access the file")


@pytest.fixture
def busy_files(monkeypatch):
    """Every replacing and every reading is refused twice before it works."""
    monkeypatch.setattr(file_lock_retry, "PAUSES_S", (0, 0))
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

    day = RecordStore(tmp_path / "practice", QuotaDay).add("today", uploads=3)
    assert json.loads(day.file("json").read_text())["uploads"] == 3


def test_a_file_that_stays_held_is_reported(monkeypatch):
    monkeypatch.setattr(file_lock_retry, "PAUSES_S", (0, 0))
    with pytest.raises(PermissionError):
        file_lock_retry.retry_on_file_lock(refuse)


def test_a_log_that_cannot_be_renamed_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(setup, "LARGEST_FILE_BYTES", 10_000)
    monkeypatch.setattr(os, "rename", refuse)
    monkeypatch.setattr(os, "replace", refuse)
    setup.start_logs(home := DataDir(tmp_path), "info")
    for number in range(100):
        logger.info("counted", number=number)
    setup.silence_logs()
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


def test_a_clip_can_be_renamed_while_it_is_sent(world, tmp_path):
    world.queue(size=24 * MIB)
    world.server.faults.add("upload.send", Stall(MIB))
    world.app.work()
    assert world.server.faults.stalled.wait(30)
    (clip,) = tmp_path.rglob("*.mp4")
    clip.rename(clip.with_name("ลงแล้ว.mp4")).rename(clip)
    world.restart()
    world.finish()
    world.assert_each_arrived_once()


def test_a_clip_whose_path_is_longer_than_260_characters_is_uploaded(world, tmp_path):
    allow_long_paths()
    folder = make_product(tmp_path.joinpath(*["a long folder name" * 3] * 5, "พัดลม"), name="Fan")
    assert len(str(folder)) > 260
    assert main(["upload", str(folder), "--json"], None) == 0
    world.assert_each_arrived_once()
