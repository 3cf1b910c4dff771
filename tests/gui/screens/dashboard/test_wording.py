from zoneinfo import ZoneInfo

import pytest

from clipferry.features.dashboard.model import STEPS, ActiveUpload, LiveStatus, SystemLoad, WorkerPool
from clipferry.gui.common.display_values import Tone
from clipferry.gui.screens.dashboard.text import graph_of, machine_gauges
from clipferry.i18n.translator import Translator

_ = Translator("en", ZoneInfo("Asia/Bangkok"))
MB, GB = 1024**2, 1024**3


@pytest.mark.parametrize(
    ("steps", "span"), [(30, "1 minute ago"), (31, "2 minutes ago"), (61, "5 minutes ago")]
)
def test_the_graph_spans_what_moved_and_says_it(steps, span):
    workers = WorkerPool(1, 1, sending={1: ActiveUpload("พัดลม", 1, 2, MB, None)}).workers()
    graph = graph_of(LiveStatus(workers, [0] * (STEPS - steps) + [3 * MB] * steps, None), _)
    assert (graph.times[0], graph.levels) == (span, ("0", "2.0 MB/s", "4.0 MB/s"))
    assert graph.heights.count(0.75) == steps
    assert graph.spoken == "Right now: 3.0 MB/s. Average 3.0 MB/s · Fastest 3.0 MB/s"


def test_a_full_disk_is_said_in_words_and_an_unknown_is_no_zero():
    cpu, memory, disk = machine_gauges(SystemLoad(None, 15 * GB, 16 * GB, 200 * MB, 100 * GB), _)
    assert (cpu.text, memory.tone) == ("–", Tone.WARNING)
    assert (disk.text, disk.tone) == ("Only 200.0 MB free", Tone.ERROR)
    assert [gauge.text for gauge in machine_gauges(None, _)] == ["–"] * 3
