"""Each file of the data folder, against each kind of damage."""

import gc
import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from clipferry.app.logging.setup import silence_logs
from clipferry.app.serve_token import ServeToken
from clipferry.engine.dispatcher import Dispatcher
from clipferry.features.recovery.commands import BackUp

OWN_ERROR = "error of its own"
DAMAGE = {
    "cut": lambda whole: whole[: len(whole) // 2],
    "emptied": lambda whole: b"",
    "garbled": lambda whole: random.Random(1).randbytes(len(whole)),
}
FILES = (
    "clipferry.db",
    "clipferry.commits",
    "receipts.jsonl",
    "settings.json",
    "settings-last-good.json",
    "backups/*.db",
    "vault/key",
    "vault/key.json",
    "vault/client-*.bin",
    "vault/login-*.bin",
    "vault/serve-*.bin",
    "unsaved.json",
    "window.ini",
    "branding.toml",
    "versions/current.json",
)
SAMPLES = {
    "unsaved.json": '{"version": 1}',
    "window.ini": "[General]\ngeometry=1",
    "branding.toml": 'name = "A shop with a long name"',
    "versions/current.json": '{"version": "0.0.1", "folder": "0.0.1"}',
}
STILL_VALID = {("window.ini", "cut"), ("window.ini", "emptied"), ("branding.toml", "emptied")}


@pytest.fixture
def used(world):
    """A data folder with every file, an uploaded clip and a queued one."""
    world.queue("sent")
    world.finish()
    world.restart()
    world.queue("queued")
    world.do(BackUp())
    world.close_app()
    ServeToken(world.home).current()
    world.home.versions.mkdir()
    for name, content in SAMPLES.items():
        (world.home.folder / name).write_text(content)
    return world


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".id"}


@pytest.mark.parametrize("damage", DAMAGE)
def test_doctor_names_each_damaged_file(used, clipferry, damage):
    assert clipferry("doctor").status == 0
    whole = snapshot(used.home.folder)
    for pattern in FILES:
        if (pattern, damage) in STILL_VALID:
            continue
        file = max(used.home.folder.glob(pattern))
        file.write_bytes(DAMAGE[damage](whole[file]))
        ran = clipferry("doctor")
        told = ran.out + ran.err
        assert (file.name in told, OWN_ERROR in told) == (True, False), f"{pattern}: {told}"
        for path in snapshot(used.home.folder).keys() - whole.keys():
            path.unlink()
        for path, content in whole.items():
            path.write_bytes(content)


@pytest.mark.parametrize("pattern", ["settings.json", "vault/key", "vault/client-*", "vault/login-*"])
def test_run_names_the_file_that_stops_it(used, clipferry, pattern):
    (file,) = used.home.folder.glob(pattern)
    file.write_bytes(DAMAGE["cut"](file.read_bytes()))
    ran = clipferry("run")
    assert (ran.status, str(file) in ran.out, len(used.server.videos)) == (1, True, 1)


def test_nothing_is_planned_or_sent_until_the_settings_are_restored(used, clipferry):
    used.home.settings.write_text(used.home.settings.read_text().replace("\n}", ",}"))
    folder = used.product("new")
    for command in (["check", folder], ["add", folder], ["settings", "get"], ["run"]):
        ran = clipferry(*command)
        assert (ran.status, "clipferry settings restore" in ran.out + ran.err) == (1, True)
    assert (clipferry("settings", "restore").status, clipferry("run").status) == (0, 0)
    assert len(used.server.videos) == 2


def test_lost_receipts_are_written_again(used, clipferry):
    receipts = used.home.folder / "receipts.jsonl"
    before = json.loads(receipts.read_bytes())
    receipts.write_bytes(b"")
    assert "receipts.jsonl" in clipferry("quota").err
    assert json.loads(receipts.read_bytes()) | {"commit": 0} == before | {"commit": 0}
    assert clipferry("quota").err == ""


@pytest.mark.parametrize(
    ("column", "old", "new"),
    [
        ("metadata", b"{", b"["),
        ("metadata", b'"privacy"', b'"privacx"'),
        ("recipe", b"Asia", b"A\xffia"),
        ("metadata", b'"description": "', b'"description": "\xff'),
        ("extras", b"}", b" "),
    ],
)
def test_a_clip_with_a_damaged_byte_is_set_aside_alone(world, clipferry, column, old, new):
    folder = world.queue(clips=2)
    world.close_app()
    with closing(sqlite3.connect(world.home.database)) as connection, connection:
        (whole,) = connection.execute(f"SELECT CAST({column} AS BLOB) FROM tasks WHERE serial = 1").fetchone()
        damage = f"UPDATE tasks SET {column} = CAST(? AS TEXT) WHERE serial = 1"
        connection.execute(damage, [whole.replace(old, new, 1)])

    assert "clipferry.db holds about clip1.mp4" in clipferry("doctor").out
    ran = clipferry("run", "--json")
    assert (ran.status, [task["status"] for task in ran.json["tasks"]]) == (1, ["failed", "completed"])
    assert "clipferry.db holds about clip1.mp4" in ran.err
    for command in (["relink", folder], ["check", world.product("other")], ["report"], ["earnings"]):
        assert OWN_ERROR not in clipferry(*command).err, command
    assert clipferry("upload", folder).status == 0
    assert len(world.server.videos) == 2


@pytest.mark.parametrize("damage", ["UPDATE tasks SET kind = 'x'", "UPDATE system_state SET value = '{'"])
def test_any_other_damaged_record_names_the_database(world, clipferry, damage):
    world.queue()
    world.close_app()
    with closing(sqlite3.connect(world.home.database)) as connection, connection:
        connection.execute(damage)
    ran = clipferry("run")
    assert (ran.status, f"A record in {world.home.database} is damaged" in ran.err) == (1, True)


@pytest.mark.parametrize("failing", ["__init__", "_dispatch"])
def test_run_ends_and_says_so_whatever_keeps_failing(world, clipferry, monkeypatch, failing):
    world.queue()
    world.close_app()
    monkeypatch.setattr(Dispatcher, failing, lambda *_: 1 / 0)
    ran = clipferry("run")
    assert (ran.status, "ZeroDivisionError" in ran.err) == (1, True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
# Loguru leaves a file that it cannot flush to the garbage collector.
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_log_on_a_full_disk_prints_no_traceback(used, clipferry):
    used.home.logs.mkdir()
    (used.home.logs / "clipferry.jsonl").symlink_to("/dev/full")
    ran = clipferry("run")
    silence_logs()
    gc.collect()
    assert (ran.status, ran.err) == (0, "")
