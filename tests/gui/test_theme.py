import pytest
from PySide6.QtGui import QColor

from clipferry.gui.display import Tone
from clipferry.gui.theme import DARK, LIGHT

PAIRS = [
    *((ink, paper) for ink in ("text", "muted", *Tone) for paper in ("page", "card", "field")),
    *((ink, f"{tone}_soft") for tone in Tone for ink in ("text", tone)),
    ("on_accent", "accent"),
    ("on_band", "band"),
    ("side_text", "side"),
]


def luminance(colour):
    parts = QColor(colour).getRgbF()[:3]
    red, green, blue = (c / 12.92 if c <= 0.03928 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_text_meets_wcag_aa(colours):
    for ink, paper in PAIRS:
        darker, lighter = sorted(luminance(colours[token]) for token in (ink, paper))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (ink, paper)
