from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from clipferry.gui.common.days import time_span
from clipferry.i18n.translator import Translator

WORDS = Translator("en", ZoneInfo("UTC"))
NOW = datetime(2030, 1, 7, 3, tzinfo=UTC)


def test_a_size_has_at_most_three_whole_digits():
    sizes = [WORDS.size(1.5 * 1024**power) for power in range(2, 5)]
    assert sizes == ["1.5 MB", "1.50 GB", "1.50 TB"]


def test_both_ends_of_a_span_have_their_year_or_neither():
    near, far = (time_span(NOW, NOW + timedelta(days=days), NOW, WORDS) for days in (1, 365))
    assert near == "Mon 7 Jan 03:00 \u2013 Tue 8 Jan 03:00"
    assert far == "Mon 7 Jan 2030 03:00 \u2013 Tue 7 Jan 2031 03:00"
