import importlib
import json
import pkgutil
from zoneinfo import ZoneInfo

import pytest
from loguru import logger

from clipferry import bus
from clipferry.app.logging.search import search_log
from clipferry.app.logging.setup import silence_logs, start_logs
from clipferry.app.logging.text import details_in_words, event_in_words
from clipferry.bus.command import Command
from clipferry.data_dir import DataDir
from clipferry.domain.problems import uploads
from clipferry.i18n.translator import Translator

ENGLISH, THAI = (Translator(language, ZoneInfo("Asia/Bangkok")) for language in ("en", "th"))


def line(event, **changes):
    whole = {"timestamp": "2026-01-02T03:04:05+07:00", "level": "INFO", "event": event, "data": {}}
    return json.dumps(whole | changes).encode()


def events(found):
    return [entry.event for entry in found.entries]


@pytest.fixture
def folder(tmp_path):
    start_logs(DataDir(tmp_path), "debug")
    logger.debug("it.hums")
    logger.info("upload.started", title='น้ำพริก "แม่" CAFÉ')
    gave_up = uploads.GAVE_UP(file="fan.mp4", tries=5)
    logger.error("upload.failed", title="พัดลม", code=gave_up.code, values=gave_up.values)
    logger.warning("command.refused", type="command.upload.pause", code=gave_up.code)
    silence_logs()
    return DataDir(tmp_path).logs


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("", ENGLISH, ["command.refused", "upload.failed", "upload.started", "it.hums"]),
        ("น้ำพริก", ENGLISH, ["upload.started"]),
        ("น้\u0e4d\u0e32พริก", ENGLISH, ["upload.started"]),
        ('"เเม่"', ENGLISH, ["upload.started"]),
        ("CAFÉ", ENGLISH, ["upload.started"]),
        ("café", ENGLISH, ["upload.started"]),
        (" FAN.mp4  พัดลม ", ENGLISH, ["upload.failed"]),
        ("เริ่มส่ง", THAI, ["upload.started"]),
        ("พักการอัปโหลด", THAI, ["command.refused"]),
        ("พัดลม น้ำพริก", THAI, []),
        (".*(", ENGLISH, []),
    ],
)
def test_a_search_finds_what_is_written_or_shown(folder, text, words, expected):
    assert events(search_log(folder, words, text)) == expected


def test_a_level_takes_the_worse_ones_too(folder):
    assert events(search_log(folder, ENGLISH, level="warning")) == ["command.refused", "upload.failed"]
    assert events(search_log(folder, ENGLISH, level="error")) == ["upload.failed"]


def test_a_problem_is_told_in_words_even_without_its_values(folder):
    refused, failed, *_rest = (details_in_words(e.data, ENGLISH) for e in search_log(folder, ENGLISH).entries)
    assert failed == f"พัดลม · {ENGLISH.cause(uploads.GAVE_UP(file='fan.mp4', tries=5))}"
    assert refused.startswith("Pause uploads · ")
    assert "{" not in refused
    assert details_in_words({"code": ["odd"]}, ENGLISH) == "['odd']"
    assert details_in_words({"traceback": "Traceback\nOSError: no\n"}, ENGLISH) == "OSError: no"
    assert event_in_words("worker.crashed", ENGLISH) == "An unexpected error"


def test_rotated_files_follow_and_damage_loses_only_itself(tmp_path):
    (tmp_path / "clipferry.2026-01-01_10-00-00_000000.jsonl").write_bytes(line("oldest") + b"\r\n")
    (tmp_path / "clipferry.2026-02-01_10-00-00_000000.jsonl").write_bytes(b"\xef\xbb\xbf" + line("older"))
    (tmp_path / "clipferry.2026-03-01_10-00-00_000000.jsonl").mkdir()
    damage = [
        b"\x00\xff\xfe",
        b"[1]",
        b"[" * 5000,
        line(7),
        line("x", data=[1]),
        line("x", level=None),
        line("x", timestamp="0001-01-01T00:00:00+07:00"),
    ]
    lines = [line("cut")[:30] + line("joined"), *damage, b"", line("newest", level="CRITICAL")]
    (tmp_path / "clipferry.jsonl").write_bytes(b"\n".join(lines))

    found = search_log(tmp_path, ENGLISH)
    assert events(found) == ["newest", "joined", "older", "oldest"]
    assert (found.damaged, found.has_more, found.entries[0].level) == (len(damage) + 1, False, "error")
    assert search_log(tmp_path, ENGLISH, most=3).has_more
    assert not search_log(tmp_path, ENGLISH, most=4).has_more


def test_every_command_has_a_name_in_words():
    for module in pkgutil.iter_modules(bus.__path__, "clipferry.bus."):
        for kind in vars(importlib.import_module(module.name)).values():
            if isinstance(kind, type) and issubclass(kind, Command) and hasattr(kind, "TYPE"):
                assert "command." not in details_in_words({"type": kind.TYPE}, THAI)
