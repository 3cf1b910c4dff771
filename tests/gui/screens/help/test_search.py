import pytest

from clipferry.gui.screens.help.manual import ManualPage, typeset
from clipferry.gui.screens.help.search import search

TEXT = """\
# Queue

Clips wait here. Mind the quota.

## What's the quota?

A hundred a day.

It starts <b>again</b>
at 15:00.

## ตั้งเวลา แก้ไข

| Message | Mend |
|---|---|
| ‹file› is cut off: its end is missing. | Export it again. |
| เลือกเวลาเผยแพร่ของคลิป | ทำใหม่ |
"""
HTML, SECTIONS, _ = typeset(TEXT)
PAGES = [ManualPage("queue", HTML, SECTIONS, {})]
CUT_OFF = "‹file› is cut off: its end is missing. · Export it again."
THAI = "เลือกเวลาเผยแพร่ของคลิป · ทำใหม่"


@pytest.mark.parametrize(
    ("typed", "passages"),
    [
        ("QUOTA", ["A hundred a day.", "Clips wait here. Mind the quota."]),
        ("hundred  15:00 starts", ["It starts <b>again</b> at 15:00."]),
        ("fan.mp4 is cut off: its end is missing.", [CUT_OFF]),
        ("เผยเเพร่", [THAI]),
        ("ท\u0e4d\u0e32\u200bใหม่", [THAI]),
        ("เวลาเผยแพร่คลิป", [THAI]),
        ("zebra", []),
        ("(", []),
    ],
)
def test_what_is_found(typed, passages):
    assert [hit.passage.text for hit in search(PAGES, typed)] == passages


def test_a_hit_in_a_heading_leads_to_the_heading():
    best = search(PAGES, "quota")[0]
    assert (best.where, best.passage.anchor) == ("Queue › What's the quota?", "whats-the-quota")
