"""One system of colours and spacing, on Fusion."""

from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from clipferry.bundle import bundled
from clipferry.domain.branding import OWN_BRAND, Branding
from clipferry.domain.colour_shades import luminance, shade, within
from clipferry.gui.common.display_values import Tone, Translates
from clipferry.gui.common.logo import logo_icon

TIGHT, GAP, PAD, MARGIN = 4, 8, 16, 20
BODY_PX, SMALL_PX = 15, 13
PANE_WIDTH = 372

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

_SHEET = Template("""
QWidget { color: $text; }
QMainWindow, QDialog { background: $page; }
QScrollArea, QScrollArea > QWidget > #inside { background: transparent; border: none; }
QScrollArea[focusPolicy=TabFocus] { border: 2px solid transparent; border-radius: 12px; }
QScrollArea[focusPolicy=TabFocus]:focus { border-color: $info; }
QLabel[role=title] { font-size: 24px; font-weight: 600; }
QLabel[role=heading] { font-size: 18px; font-weight: 600; }
QLabel[role=strong] { font-weight: 600; }
QLabel[role=muted] { color: $muted; }
QLabel[role=small] { color: $muted; font-size: 13px; }
QLabel[role=detail] { font-size: 14px; }
QLabel[role=name] { color: $muted; font-size: 14px; }
QLabel[role=number] { background: $info_soft; color: $info; border-radius: 13px; font-weight: 600; }
QLabel[tone=error] { color: $error; font-weight: 600; }
#card { background: $card; border: 1px solid $line; border-radius: 12px; }
#drop { background: $card; border: 2px dashed $edge; border-radius: 16px; }
#cover { background: $info_soft; border: 3px dashed $accent; }
#rule { background: $line; }
#note { border-radius: 10px; background: $info_soft; }
#note[tone=good] { background: $good_soft; }
#note[tone=warning] { background: $warning_soft; }
#note[tone=error] { background: $error_soft; }

QPushButton { background: $card; border: 1px solid $edge; border-radius: 8px; padding: 6px 12px;
    min-height: 21px; outline: none; }
QDialog QPushButton { min-width: 72px; }
QPushButton:hover { background: $plain_soft; }
QPushButton:focus { border: 2px solid $info; padding: 5px 11px; }
QPushButton[role=main], QPushButton[role=start] { background: $accent; border-color: $accent;
    color: $on_accent; font-weight: 600; }
QPushButton[role=main]:hover, QPushButton[role=start]:hover { background: $accent_hover; }
QPushButton[role=main]:focus, QPushButton[role=start]:focus { border-color: $text; }
QPushButton[role=start] { font-size: 17px; min-height: 34px; min-width: 170px; border-radius: 10px; }
QPushButton[role=quiet], QPushButton[role=tab] { background: transparent; border-color: transparent; }
QPushButton[role=quiet] { color: $info; }
QPushButton[role=quiet]:hover, QPushButton[role=tab]:hover { background: $plain_soft; }
QPushButton[role=quiet]:focus, QPushButton[role=tab]:focus { border-color: $info; }
QPushButton[role=tab]:checked, QPushButton[role=toggle]:checked {
    background: $info_soft; color: $info; border-color: $info; }
QPushButton[role=tab]:checked:focus, QPushButton[role=toggle]:checked:focus { border-color: $text; }
QPushButton[role=link] { background: transparent; border: none; color: $info; font-size: 13px;
    padding: 1px 0; min-height: 0; text-decoration: underline; }
QPushButton[role=link]:focus { background: $accent; color: $on_accent; border-radius: 4px; }
QPushButton:disabled, QPushButton[role=main]:disabled, QPushButton[role=start]:disabled {
    background: $plain_soft; border-color: $line; color: $muted; }

QLineEdit, QPlainTextEdit, QComboBox, QAbstractSpinBox { background: $field; border: 1px solid $edge;
    border-radius: 8px; selection-background-color: $accent; selection-color: $on_accent; }
QLineEdit, QComboBox, QAbstractSpinBox { padding: 3px 8px; min-height: 27px; }
QPlainTextEdit { padding: 1px 4px; }
QLineEdit:focus, QComboBox:focus, QAbstractSpinBox:focus { border: 2px solid $info; padding: 2px 7px; }
QPlainTextEdit:focus { border: 2px solid $info; padding: 0 3px; }
QComboBox { combobox-popup: 0; }
QComboBox::drop-down { border: none; width: 24px; }
QComboBox::down-arrow, QAbstractSpinBox::down-arrow { image: url("$icons/down.svg");
    width: 12px; height: 12px; }
QAbstractSpinBox::up-arrow { image: url("$icons/up.svg"); width: 12px; height: 12px; }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { border: none; width: 22px; }
QComboBox QAbstractItemView, QMenu { background: $card; border: 1px solid $edge; outline: none; }
QComboBox QAbstractItemView::item, QMenu::item { padding: 6px 10px; }
QComboBox QAbstractItemView::item:selected, QMenu::item:selected { background: $accent; color: $on_accent; }
QMenu::item:disabled, QCheckBox:disabled, QComboBox:disabled { color: $muted; }
QCheckBox, QRadioButton { spacing: 10px; padding: 2px; border: 2px solid transparent; border-radius: 8px;
    outline: none; }
QCheckBox:focus, QRadioButton:focus { border-color: $info; }
QCheckBox::indicator, QRadioButton::indicator { width: 18px; height: 18px; background: $field;
    border: 1px solid $muted; border-radius: 5px; }
QRadioButton::indicator { border-radius: 10px; }
QCheckBox::indicator:checked, QRadioButton::indicator:checked { background: $accent; border-color: $accent;
    image: url("$icons/tick.svg"); }
QProgressBar { background: $plain_soft; border: none; border-radius: 4px; min-height: 8px; max-height: 8px; }
QProgressBar::chunk { background: $info; border-radius: 4px; }
#rows { background: transparent; border: 1px solid transparent; border-radius: 10px; outline: none; }
#rows:focus { border-color: $info; }
QScrollBar:vertical { background: transparent; width: 12px; margin: 2px 3px; }
QScrollBar::handle:vertical { background: $edge; border-radius: 3px; min-height: 32px; }
QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
QToolTip { background: $card; color: $text; border: 1px solid $edge; padding: 4px; }

#side { background: $side; }
#side QLabel { color: $on_accent; }
#side QPushButton { background: transparent; border: 1px solid transparent; color: $side_text;
    text-align: left; padding: 3px 12px; }
#side QPushButton:hover, #side QPushButton:checked { background: $side_chosen; color: $on_accent; }
#side QPushButton:checked { font-weight: 600; }
#side QPushButton:focus { border-color: $side_text; }
#band { background: $band; }
#band QLabel { color: $on_band; }
#band QPushButton { background: transparent; color: $on_band; border-color: $on_band; font-size: 14px;
    padding: 2px 10px; }
#band QPushButton:hover, #band QPushButton:focus { background: $on_band; color: $band; }
""")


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


def apply_theme(window: QWidget, colours: dict[str, str]) -> None:
    """Styles a window, and every dialog that belongs to it."""
    _set_up_application()
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours["card"]), QColor(colours["page"]))
    for token, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText),
        "field": (role.Base,),
        "muted": (role.PlaceholderText,),
        "accent": (role.Highlight,),
        "on_accent": (role.HighlightedText,),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colours[token]))
    QApplication.setPalette(palette)
    window.setStyleSheet(_SHEET.substitute(colours, icons=(Path(__file__).parent / "icons").as_posix()))


@cache
def _icon_font() -> qtawesome.IconicFont:
    """`qtawesome.icon` would load all twelve of its fonts, and on Windows install them for the user."""
    files = Path(qtawesome.__file__).with_name("fonts")
    found = {
        file.suffix: file.name for file in files.iterdir() if file.name.startswith("materialdesignicons6")
    }
    return qtawesome.IconicFont(("mdi6", found[".ttf"], found[".json"], str(files)))


@cache
def _set_up_application() -> None:
    for file in (bundled("resources") / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(file))
    QApplication.setStyle("Fusion")
    QApplication.setFont(font())
