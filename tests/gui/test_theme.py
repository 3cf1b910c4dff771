import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PySide6.QtGui import QColor

from clipferry.domain.branding import Branding
from clipferry.gui.common.display_values import Tone
from clipferry.gui.common.theme import DARK, LIGHT, colours_for

PAIRS = [
    *((ink, paper) for ink in ("text", "muted", *Tone) for paper in ("page", "card", "field")),
    *((ink, f"{tone}_soft") for tone in Tone for ink in ("text", tone)),
    *((ink, f"{tone}_soft") for tone in Tone for ink in ("muted", "info")),
    *(("on_accent", paper) for paper in ("accent", "accent_hover", "side", "side_chosen")),
    *((ink, paper) for ink in ("side_text", "band") for paper in ("side", "side_chosen")),
    ("on_band", "band"),
]
# Focus rings, the borders of fields, the marks of charts, and bars on their tracks.
MARKS = [
    *((mark, paper) for mark in ("info", "edge", "accent") for paper in ("page", "card", "field")),
    ("info", "line"),
]


def luminance(colour):
    parts = QColor(colour).getRgbF()[:3]
    red, green, blue = (c / 12.92 if c <= 0.03928 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize(("pairs", "least"), [(PAIRS, 4.5), (MARKS, 3)], ids=["text", "marks"])
def test_contrast_meets_wcag_aa(colours, pairs, least):
    assert_contrast(colours, pairs, least)


@given(st.binary(min_size=3, max_size=3))
@example(b"\xff\xff\xff")
@example(b"\xff\xff\x00")
@example(b"\x00\x00\xff")
def test_any_brand_keeps_the_contrast(qapp, colour):
    brand = Branding(accent=f"#{colour.hex()}", side_bar=f"#{colour.hex()}")
    for theme in ("light", "dark"):
        assert_contrast(colours_for(theme, brand), PAIRS, 4.5)
        assert_contrast(colours_for(theme, brand), MARKS, 3)


def test_a_colour_with_enough_contrast_is_used_as_given(qapp):
    colours = colours_for("light", Branding(accent="#006644", side_bar="#2b1a0e"))
    assert (colours["accent"], colours["side"]) == ("#006644", "#2b1a0e")
    assert (colours_for("light"), colours_for("dark")) == (LIGHT, DARK)


def assert_contrast(colours, pairs, least):
    for ink, paper in pairs:
        darker, lighter = sorted(luminance(colours[token]) for token in (ink, paper))
        assert (lighter + 0.05) / (darker + 0.05) >= least, (ink, paper)
