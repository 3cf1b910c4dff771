"""The window opens where the seller sees why the queue is paused."""

import pytest

from clipferry.features.recovery.commands import BackUp
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.shell.shell_viewmodel import ShellViewModel


def recover(world):
    world.do(BackUp())
    world.close_app()
    world.home.database.write_bytes(b"damaged" * 100)


def meet_a_wrong_clock(world):
    world.server.rules.clock_offset_seconds = 7 * 3600
    world.restart()
    world.finish()
    world.close_app()


@pytest.mark.parametrize(
    ("mishap", "reason"), [(recover, "are paused"), (meet_a_wrong_clock, "clock is wrong")]
)
def test_it_opens_on_the_paused_queue(world, qtbot, mishap, reason):
    world.queue(youtube={"privacy": "public"})
    mishap(world)
    shell = ShellViewModel(world.home, working=False)
    try:
        assert shell.screen is Screen.QUEUE
        qtbot.waitUntil(lambda: any(reason in note.text for note in shell.queue.banners))
    finally:
        shell.close()
