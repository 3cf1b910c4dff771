from functools import partial

from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QSizePolicy, QWidget

from clipferry.gui.common.screen_table import GROUP_HEADINGS, Screen
from clipferry.gui.common.theme import GAP, TIGHT, Look, font
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, panel, row, rule, symbol
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.shell.shell_viewmodel import ShellViewModel

_WIDTH, _NAME_WIDTH = 196, 128
_ENTRY_GAP, _TALLEST_ENTRY = 1, 42
_BEFORE_THE_STRETCH = 1000
_HEIGHT_FOR_HEADINGS = 620


def _name(name: str) -> Text:
    """As large as fits on one line, and else on several."""
    for role, pixels in (("title", 24), ("heading", 18)):
        if QFontMetrics(font(pixels, strong=True)).horizontalAdvance(name) < _NAME_WIDTH:
            return Text(name, role, wraps=False)
    return Text(name, "strong")


class SideBar(QFrame):
    """Its entries are as tall as the window allows, so that all of them fit the smallest."""

    def __init__(self, look: Look, model: ShellViewModel) -> None:
        super().__init__()
        _ = look.words
        self._look, self._model = look, model
        self._shows_alert = False
        self._headings: list[Text] = []
        self.setObjectName("side")
        self.setFixedWidth(_WIDTH)
        self._tabs = {
            screen: Button(look, _(screen.label), partial(model.show, screen), screen.icon, "side")
            for screen in model.screens
        }
        # Each language is offered in its own words, for someone who cannot read the other.
        other_language = "English" if _.language == "th" else "ภาษาไทย"
        switches = [Button(look, other_language, model.switch_language, "translate", "side")]
        if not model.is_practice and Screen.UPLOAD in self._tabs:
            practice = Button(look, _("Practice channel"), model.switch_mode, "school-outline", "side")
            switches.insert(0, practice)
        name = _name(_.brand.name)
        brand = row(symbol(look, "logo", "band", 28), name, grow=name)
        brand.setContentsMargins(10, TIGHT, 0, GAP)
        bar = column(brand, *self._grouped_tabs(), STRETCH, *switches, gap=_ENTRY_GAP, margin=10)
        bar.insertSpacing(bar.indexOf(switches[0]), GAP)
        self.setLayout(bar)
        for button in (*self._tabs.values(), *switches):
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
            button.setMaximumHeight(_TALLEST_ENTRY)
            bar.setStretchFactor(button, _BEFORE_THE_STRETCH)
        group = QButtonGroup(self)
        for tab in self._tabs.values():
            tab.setCheckable(True)
            group.addButton(tab)

    def _grouped_tabs(self) -> list[QWidget]:
        """A group of which no screen is offered has no heading either."""
        parts: list[QWidget] = []
        heading = ""
        for screen in Screen:
            heading = GROUP_HEADINGS.get(screen, heading)
            if tab := self._tabs.get(screen):
                parts += [self._divider(heading), tab] if heading and parts else [tab]
                heading = ""
        return parts

    def _divider(self, heading: str) -> QWidget:
        label, line, colours = (
            Text(self._look.words(heading), "small", wraps=False),
            rule(),
            self._look.colours,
        )
        label.setStyleSheet(f"color: {colours['side_text']}")
        line.setStyleSheet(f"background: {colours['side_chosen']}")
        label.hide()
        self._headings.append(label)
        divider = row(label, line, grow=line)
        divider.setContentsMargins(13, 1, 13, 1)
        return panel(divider)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for label in self._headings:
            label.setVisible(self.height() >= _HEIGHT_FOR_HEADINGS)

    def refresh(self) -> None:
        model, _ = self._model, self._look.words
        self._tabs[model.screen].setChecked(True)
        if (team := model.session.team) and (tab := self._tabs.get(Screen.TEAM)):
            count = team.to_approve
            tab.relabel(_("Team ({count})", count=count) if count else _("Team"))
            tab.setAccessibleDescription(_("Waiting for approval") if count else "")
        if not (queue := self._tabs.get(Screen.QUEUE)):
            return
        queue.relabel(model.queue_label)
        # Setting an icon, even the same one, has the whole window laid out again.
        if model.needs_person != self._shows_alert:
            self._shows_alert = model.needs_person
            icon = ("alert", "band") if model.needs_person else (Screen.QUEUE.icon, "side_text")
            queue.setIcon(self._look.icon(*icon))
            queue.setAccessibleDescription(_("Needs you") if model.needs_person else "")
