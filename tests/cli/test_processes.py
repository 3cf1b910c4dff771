"""The real program, in processes of its own."""

import json
import os
import re
import sys

from clipferry.practice.faults import Refuse, Stall
from clipferry.practice.identity import CLIENT_SECRET
from tests.support.videos import make_product
from tests.support.world import CHANNEL, MIB, approve, wait_until


def test_after_a_kill_it_goes_on_from_the_servers_byte_and_no_secret_is_on_disk(new_world, spawn, clipferry):
    world = new_world
    clipferry("account", "setup", world.client_file())
    login = spawn("account", "login", "--no-browser", text=True)
    approve(login.stdout.readline().strip())
    assert login.wait(60) == 0
    assert (
        clipferry("account", "list", "--json").json["accounts"][0].items()
        >= {"channel_id": CHANNEL, "signed_in": True}.items()
    )

    world.server.faults.add("videos.insert", Refuse(503))
    world.server.faults.add("upload.send", Stall(MIB))
    first = spawn("upload", world.product(size=24 * MIB))
    assert world.server.faults.stalled.wait(60)
    second = spawn("run", text=True, encoding="utf-8")
    assert "Following" in second.stdout.readline()
    stored = b"".join(path.read_bytes() for path in world.home.folder.rglob("*") if path.is_file())
    first.kill()

    assert second.wait(60) == 0
    world.assert_each_arrived_once()
    resumed = world.calls("upload.send")[-1]
    assert resumed.headers["Content-Range"].startswith(f"bytes {MIB}-")
    stored += b"".join(path.read_bytes() for path in world.home.logs.iterdir())
    tokens = {request.headers["Authorization"].split()[1] for request in world.calls("upload.send")}
    assert [
        secret for secret in (CLIENT_SECRET, resumed.query["upload_id"], *tokens) if secret.encode() in stored
    ] == []

    lines = [json.loads(line) for line in (world.home.logs / "clipferry.jsonl").read_text().splitlines()]
    assert {tuple(line) for line in lines} == {
        ("timestamp", "level", "component", "message_id", "correlation_id", "event", "data")
    }
    assert "upload.completed" in {line["event"] for line in lines}


def test_it_loads_no_qt_and_prints_thai_where_the_locale_has_none(world, spawn):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    process = spawn("upload", make_product(world.folder / "a"), python=["-X", "importtime"], env=ascii_only)
    out, imports = process.communicate(timeout=60)
    assert (process.returncode, "พัดลมพกพา" in out.decode(), b"PySide6" in imports) == (0, True, False)


def test_a_terminal_shows_progress_bars(world, clipferry, monkeypatch):
    bar, write = re.compile(r"0 of 1 clips.*[━-].*\d+%.*B/s"), sys.stdout.write

    def hurry_once_drawn(text):
        if bar.search(text):
            world.set({"upload.limit_mbps": 0})
        return write(text)

    world.set({"upload.limit_mbps": 1})
    world.queue(size=8 * MIB)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr("sys.stdout.write", hurry_once_drawn)
    monkeypatch.setenv("TERM", "xterm")
    assert bar.search(clipferry("run").out)


def test_wait_stays_for_new_clips_and_ends_cleanly_when_told(world, spawn):
    process = spawn("run", "--wait", text=True)
    for name in ("first", "second"):
        world.queue(name)
        wait_until(lambda: set(world.statuses) == {"completed"}, 60)
    process.terminate()
    assert process.wait(30) == (1 if os.name == "nt" else 130)
