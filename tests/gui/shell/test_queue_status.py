from zoneinfo import ZoneInfo

import pytest

from clipferry.domain.problems import accounts
from clipferry.gui.shell.queue_status import Notifier
from clipferry.gui.shell.queue_status import QueueStatus as Is
from clipferry.i18n.translator import Translator

ENGLISH = Translator("en", ZoneInfo("Asia/Bangkok"))
SIGNED_OUT = accounts.SIGNED_OUT()
ONE_STUCK = "1 clip cannot go on without you."
STORIES = {
    "a batch is told once, without older uploads": (
        [Is(uploaded=9), Is(2, uploaded=9), Is(1, uploaded=10), Is(uploaded=11), Is(uploaded=11)],
        ["2 clips uploaded."],
    ),
    "a clip too quick to be seen": ([Is(), Is(uploaded=1)], ["1 clip uploaded."]),
    "pausing is not done": (
        [Is(3), Is(2, uploaded=1), Is(paused=2, uploaded=1), Is(paused=2, uploaded=1)],
        [],
    ),
    "cancelling is not done": ([Is(3), Is()], []),
    "nor is cancelling the rest, and the next batch counts anew": (
        [Is(3), Is(2, uploaded=1), Is(uploaded=1), Is(1, uploaded=1), Is(uploaded=2)],
        ["1 clip uploaded."],
    ),
    "nor is cancelling as one arrives": ([Is(3), Is(uploaded=1)], []),
    "one cancelled on the way": ([Is(3), Is(2), Is(uploaded=2)], ["2 clips uploaded."]),
    "a clip paused long ago": ([Is(1, paused=1), Is(paused=1, uploaded=1)], ["1 clip uploaded."]),
    "history deleted meanwhile": ([Is(1, uploaded=9), Is(1), Is(uploaded=1)], ["1 clip uploaded."]),
    "many failures call once": ([Is(3), Is(2, stuck=1), Is(1, stuck=2), Is(stuck=3)], [ONE_STUCK]),
    "a retry that fails calls again": ([Is(1), Is(stuck=1), Is(1), Is(stuck=1)], [ONE_STUCK] * 2),
    "old failures are no news": ([Is(stuck=4), Is(stuck=4)], []),
    "done, but not all": ([Is(2), Is(stuck=1, uploaded=1)], [f"1 clip uploaded. {ONE_STUCK}"]),
    "signed out": ([Is(2, obstacle=SIGNED_OUT), Is(3, obstacle=SIGNED_OUT)], [ENGLISH.problem(SIGNED_OUT)]),
}


@pytest.mark.parametrize(("standings", "told"), STORIES.values(), ids=STORIES)
def test_what_is_worth_a_notification(standings, told):
    herald = Notifier()
    assert [alert.text for each in standings if (alert := herald.hear(each, ENGLISH))] == told


def test_the_tooltip_names_only_what_there_is():
    assert Is(uploaded=5).in_words(ENGLISH) == "Nothing to upload"
    assert Is(3, sending=3, stuck=1).in_words(ENGLISH) == "Uploading: 3 · Needs you: 1"
    assert Is(1, obstacle=SIGNED_OUT).in_words(ENGLISH).endswith(": 1 · Needs you")
