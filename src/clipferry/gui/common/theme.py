"""One system of colours, spacing, fonts and icons."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon

from clipferry.domain.branding import OWN_BRAND, Branding
from clipferry.domain.colour_shades import luminance, shade, within
from clipferry.gui.common.display_values import Tone, Translates
from clipferry.gui.common.logo import logo_icon

TIGHT, GAP, PAD, MARGIN = 4, 8, 16, 20
BODY_PX, SMALL_PX = 15, 13
PANE_WIDTH = 372
SMALLEST_WINDOW = (1080, 540)
"""What a 1366x768 laptop at 125% leaves, less its task bar and the title bar."""

LIGHT = {
    "page": "#f4f5f8",
    "card": "#ffffff",
    "field": "#ffffff",
    "line": "#dfe3ea",
    "edge": "#838da0",
    "text": "#1a2130",
    "muted": "#586275",
    "accent": "#2458d3",
    "accent_hover": "#1b47b0",
    "on_accent": "#ffffff",
    "side": "#141c2f",
    "side_text": "#c3cbdc",
    "side_chosen": "#29365a",
    "band": "#ffd45e",
    "on_band": "#33260a",
    "plain": "#485265",
    "plain_soft": "#eceef3",
    "info": "#1d4cbb",
    "info_soft": "#e8effe",
    "good": "#12683a",
    "good_soft": "#e1f5e9",
    "warning": "#7d4c00",
    "warning_soft": "#fff2d4",
    "error": "#b02020",
    "error_soft": "#fde9e8",
}
DARK = LIGHT | {
    "page": "#12161f",
    "card": "#1b212d",
    "field": "#141924",
    "line": "#2b3344",
    "edge": "#6b7891",
    "text": "#e9ecf3",
    "muted": "#a2acbf",
    "accent": "#3568e4",
    "accent_hover": "#2b59ca",
    "side": "#0b0e15",
    "side_chosen": "#222c47",
    "band": "#e8bb45",
    "plain": "#c0c8d8",
    "plain_soft": "#2a3242",
    "info": "#9cbaff",
    "info_soft": "#202d4d",
    "good": "#7bdba3",
    "good_soft": "#173426",
    "warning": "#f5c869",
    "warning_soft": "#392e14",
    "error": "#ffa19a",
    "error_soft": "#41201f",
}


class Look(NamedTuple):
    """The language and colours that a view is built in. When either changes, it is built again."""

    words: Translates
    colours: dict[str, str]

    def colour(self, token: str) -> QColor:
        return QColor(self.colours[token])

    def soft(self, tone: Tone) -> QColor:
        return self.colour(f"{tone}_soft")

    def icon(self, name: str, token: str = "text") -> QIcon:
        if name == "logo":
            return logo_icon(self.words.brand.logo)
        icon: QIcon = _icon_font().icon(
            f"mdi6.{name}", color=self.colours[token], color_disabled=self.colours["muted"]
        )
        return icon


def colours_for(theme: str, brand: Branding = OWN_BRAND) -> dict[str, str]:
    system_is_dark = QGuiApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
    is_dark = theme == "dark" or (theme == "system" and system_is_dark)
    colours = DARK if is_dark else LIGHT
    if brand.accent != OWN_BRAND.accent:
        colours = colours | _accents(brand.accent, is_dark)
    if brand.side_bar != OWN_BRAND.side_bar:
        side = within(brand.side_bar, 0, 0.02 if is_dark else 0.05)
        colours = colours | {"side": side, "side_chosen": shade(side, luminance(side) + 0.025)}
    return colours


def _accents(colour: str, is_dark: bool) -> dict[str, str]:
    """The luminances are those at which each keeps WCAG AA contrast with all that it meets."""
    accent = within(colour, 0.153 if is_dark else 0, 0.175)
    own = luminance(accent)
    return {
        "accent": accent,
        "accent_hover": shade(accent, own * 0.7 if own > 0.03 else own + 0.03),
        "info": within(colour, 0.49, 1) if is_dark else within(colour, 0, 0.11),
        "info_soft": shade(colour, 0.027, most_saturation=0.4) if is_dark else shade(colour, 0.86, 0.8),
    }


def font(pixels: int = BODY_PX, *, strong: bool = False) -> QFont:
    chosen = QFont("Sarabun")
    chosen.setPixelSize(pixels)
    chosen.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    # Full hinting snaps the small loops of Thai letters out of shape.
    chosen.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return chosen


@cache
def _icon_font() -> qtawesome.IconicFont:
    """`qtawesome.icon` would load all twelve of its fonts, and on Windows install them for the user."""
    files = Path(qtawesome.__file__).with_name("fonts")
    found = {
        file.suffix: file.name for file in files.iterdir() if file.name.startswith("materialdesignicons6")
    }
    return qtawesome.IconicFont(("mdi6", found[".ttf"], found[".json"], str(files)))
