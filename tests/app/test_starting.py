"""What a start leaves out, and that the short ways give the same answers as the long ones."""

import platform
import subprocess
import sys

import pytest

from clipferry.bus.command import Command
from clipferry.bus.envelope import Message, Payload
from clipferry.cli import parser
from clipferry.data_dir import DataDir
from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.settings import MAX_WORKERS
from clipferry.gui.common.screen_table import Screen
from clipferry.i18n.language import chosen_language
from clipferry.i18n.translations import translations
from clipferry.store.files.settings_defaults import settings_file

SLOW_LIBRARIES = {"requests", "alembic", "googleapiclient", "google.auth", "google.resumable_media"}
LOADED_BY = """
import atexit, sys
atexit.register(lambda: print(*sys.modules))
from clipferry.__main__ import main
main()
"""
LOADED_BY_FIRST_PAINT = """
import os, sys
from clipferry.__main__ import main
from clipferry.gui.shell.shell_viewmodel import ShellViewModel
ShellViewModel.work = lambda _: (print(*sys.modules, flush=True), os._exit(0))
main()
"""
COLLECTING = """
import gc, sys
from clipferry.desktop.runtime_tuning import end_loading, tuned_runtime
with tuned_runtime():
    print(gc.get_threshold()[0] < 10_000)
    end_loading(has_window=True)
    print(gc.get_threshold()[0] < 10_000 and gc.get_freeze_count() > 0, sys.getswitchinterval() < 0.001)
"""
HEAPS_OF_EIGHT_THREADS = """
import ctypes, threading
from clipferry.desktop.runtime_tuning import limit_malloc_arenas
limit_malloc_arenas()
together = threading.Barrier(8)
threads = [threading.Thread(target=lambda: (bytearray(10_000), together.wait())) for _ in range(8)]
[thread.start() for thread in threads], [thread.join() for thread in threads]
ctypes.CDLL(None).malloc_stats()
"""


def run_python(code, *arguments):
    return subprocess.check_output([sys.executable, "-c", code, *arguments], encoding="utf-8")


def test_help_and_tasks_load_only_what_they_need(world, monkeypatch):
    monkeypatch.setenv("CLIPFERRY_HOME", str(world.home.base))
    world.set({"language": "th"})
    translations("th")  # Only the first start after a change compiles the catalogue.
    helped, listed = run_python(LOADED_BY, "--help"), run_python(LOADED_BY, "tasks")
    assert "อัปโหลด" in helped
    assert {"pydantic", "regex", "loguru", "babel", "sqlalchemy"}.isdisjoint(helped.split())
    assert "sqlalchemy" in listed.split()
    unneeded = {"babel", "PySide6", "clipferry.features.queueing.service", "cryptography"}
    assert (SLOW_LIBRARIES | unneeded).isdisjoint(listed.split())


def test_the_first_paint_needs_no_uploader_and_no_importer(world, monkeypatch):
    monkeypatch.setenv("CLIPFERRY_HOME", str(world.home.base))
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    loaded = set(run_python(LOADED_BY_FIRST_PAINT).split())
    views = {screen: f"clipferry.gui.screens.{screen}.{screen}_view" for screen in Screen}
    assert [screen for screen, view in views.items() if view in loaded] == [Screen.UPLOAD]
    services = (f"features.{name}.service" for name in ("earnings", "products", "team", "watching"))
    later = (*services, "gui.screens.calendar", "gui.screens.thumbnail.thumbnail_view")
    assert loaded.isdisjoint({*SLOW_LIBRARIES, *(f"clipferry.{name}" for name in later)})


def test_a_stored_message_is_read_before_its_feature_is_loaded():
    code = "from clipferry.bus.envelope import Payload; print(Payload.of_type('command.edit.undo'))"
    assert "UndoEdit" in run_python(code)


def test_every_command_finds_a_server_though_its_feature_is_not_loaded(stepped):
    def kinds(base):
        for kind in base.__subclasses__():
            yield kind
            yield from kinds(kind)

    Payload.of_type("")
    ours = [
        kind for kind in kinds(Command) if kind.__module__.startswith("clipferry") and "TYPE" in vars(kind)
    ]
    assert len(ours) > 40
    for kind in ours:
        envelope = Message.of(
            Payload.of_type("command.upload.pause")(scope="all"), "test", stepped.clock()
        ).envelope
        message = Message.model_construct(envelope=envelope.model_copy(update={"type": kind.TYPE}))
        assert [taker.answers for taker in stepped.app.bus._takers(message)] == [True], kind


@pytest.mark.parametrize("system", ["th_TH.UTF-8", "C"])
def test_help_speaks_the_language_of_the_settings(tmp_path, monkeypatch, system):
    monkeypatch.setenv("LANGUAGE", system)
    home = DataDir(tmp_path)
    stored = ('{"language": "th"}', '\ufeff{"language": "en"}', '{"language": ["th"]}', "{}", "[]", "3", "{")
    for content in (None, *stored):
        if content:
            home.settings.write_text(content, "utf-8")
        assert chosen_language(home) == settings_file(home).current().language, content


def test_the_parser_offers_what_the_domain_allows():
    assert (tuple(Privacy), MAX_WORKERS) == (parser.PRIVACIES, parser.MAX_WORKERS)


def test_garbage_is_collected_again_once_loading_ends():
    assert run_python(COLLECTING).split() == ["False", "True", "True"]


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc gives each thread a heap")
def test_threads_share_two_heaps():
    done = subprocess.run([sys.executable, "-c", HEAPS_OF_EIGHT_THREADS], capture_output=True, check=True)
    assert done.stderr.count(b"Arena ") == 2
