from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from clipferry.gui.screens.queue.text import countdown, tick_ms
from clipferry.i18n.translator import Translator


@pytest.mark.parametrize(
    ("seconds", "told", "again_ms"),
    [(95, "1:35", 1000), (301, "5 min", 30_000), (3590, "1 h 0 min", 30_000), (12_000, "3 h 20 min", 30_000)],
)
def test_only_a_short_wait_is_counted_in_seconds(seconds, told, again_ms):
    now = datetime(2030, 1, 7, tzinfo=UTC)
    until = now + timedelta(seconds=seconds)
    assert countdown(until, Translator("en", ZoneInfo("UTC")), now) == f"Goes on in {told}"
    assert tick_ms(until, now) == again_ms
