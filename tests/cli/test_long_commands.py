"""What a command on thousands of clips shows on its way, and says when it is stopped."""

import sys

import pytest

from benchmarks.crowd import fill
from clipferry.cli.commands import queue
from clipferry.cli.invocation import Invocation
from clipferry.domain.queue.tasks import Status
from clipferry.features.queueing import command_batches, start
from clipferry.features.queueing.write_pacer import WritePacer


@pytest.fixture
def crowded(world, monkeypatch):
    monkeypatch.setattr(command_batches, "SLICE", 4)
    fill(world.app.services.context.database, 10, shares={Status.PENDING: 1})
    return world


def press_ctrl_c(*_arguments):
    raise KeyboardInterrupt


def test_a_terminal_is_shown_how_far_it_is(crowded, clipferry, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(start, "SLICE", 1)
    assert "Cancelling clips… 8 of 10" in clipferry("cancel", "--all").out
    assert "2 clips queued." in clipferry("add", crowded.product(clips=2)).out


def test_ctrl_c_says_that_only_some_are_changed_and_a_rerun_does_the_rest(crowded, clipferry, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(WritePacer, "rest", press_ctrl_c)
        stopped = clipferry("pause", "--all")
    assert (stopped.status, crowded.statuses.count("paused")) == (130, 4)
    assert "only some clips are changed" in stopped.err
    assert clipferry("pause", "--all").out == "6 clips changed.\n"


def test_ctrl_c_while_adding_names_the_command_that_takes_them_back(world, clipferry, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(Invocation, "do", lambda call, command: press_ctrl_c(call.app.send(command).result()))
        stopped = clipferry("add", world.product(clips=2))
    assert stopped.status == 130
    clipferry(*stopped.err.split("clipferry ")[-1].split())
    assert world.statuses == ["cancelled"] * 2


def test_a_long_list_of_what_youtube_still_publishes_is_cut_but_not_in_json(world, clipferry, monkeypatch):
    monkeypatch.setattr(queue, "_MOST_LISTED", 2)
    fill(world.app.services.context.database, 5, shares={Status.COMPLETED: 1})
    assert "…and 3 more like this" in clipferry("pause", "--all").out
    assert len(clipferry("pause", "--all", "--json").json["still_to_publish"]) == 5
