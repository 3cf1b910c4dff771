"""Applies the theme to widgets: Fusion, a palette and one style sheet."""

from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from clipferry.bundle import bundled
from clipferry.gui.common.theme import font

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
QPushButton[role=link]:disabled { background: transparent; text-decoration: none; }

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
#rows QHeaderView { background: transparent; }
#rows QHeaderView::section { background: transparent; color: $muted; font-size: 13px; border: none;
    border-bottom: 1px solid $line; padding: 2px 6px; }
QLineEdit#cell, QLineEdit#cell:focus { border: 2px solid $info; border-radius: 4px;
    padding: 0 4px; min-height: 0; }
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
    icons = Path(__file__).parent.parent / "icons"
    window.setStyleSheet(_SHEET.substitute(colours, icons=icons.as_posix()))


@cache
def _set_up_application() -> None:
    for file in (bundled("resources") / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(file))
    QApplication.setStyle("Fusion")
    QApplication.setFont(font())
