"""The one table of screens, in the side bar's order.

A screen named "tips" is `TipsViewModel(session)` in `screens/tips/tips_viewmodel.py`, `TipsView(look, model)`
in `screens/tips/tips_view.py`, and one line here. Both files are imported after the first paint.
"""

from collections.abc import Callable
from enum import StrEnum
from pkgutil import resolve_name
from typing import Any, Self

from clipferry.domain.roles import EVERY_CHANNEL, Role
from clipferry.domain.text.translatable import translatable
from clipferry.gui.common.session import Session


def _may_view(session: Session) -> bool:
    return not session.team or session.team.rights.has_anywhere(Role.VIEWER)


def _may_publish_everywhere(session: Session) -> bool:
    return session.may_publish(EVERY_CHANNEL)


class Screen(StrEnum):
    """Each line gives a screen's name, label, icon and shortcut, and who is offered it."""

    UPLOAD = "upload", translatable("Upload"), "cloud-upload-outline", "Ctrl+1", Session.may_edit
    QUEUE = "queue", translatable("Queue"), "format-list-checks", "Ctrl+2", Session.may_edit
    CALENDAR = "calendar", translatable("Calendar"), "calendar-month-outline", "Ctrl+3", Session.may_edit
    PRODUCTS = "products", translatable("Products"), "package-variant-closed", "Ctrl+4", Session.may_edit
    DASHBOARD = "dashboard", translatable("Dashboard"), "speedometer", "Ctrl+6", Session.may_edit
    REPORTS = "reports", translatable("Reports"), "chart-box-outline", "Ctrl+7", _may_view
    EARNINGS = "earnings", translatable("Earnings"), "cash-multiple", "Ctrl+8", _may_publish_everywhere
    TEMPLATES = "templates", translatable("Templates"), "text-box-outline", "Ctrl+5", Session.may_edit
    CHANNELS = "channels", translatable("Channels"), "youtube", "Ctrl+9", Session.may_publish
    TEAM = "team", translatable("Team"), "account-group-outline", "", lambda session: session.team
    SETTINGS = "settings", translatable("Settings"), "cog-outline", "Ctrl+0"
    HELP = "help", translatable("Help"), "help-circle-outline"

    label: str
    icon: str
    shortcut: str
    is_offered: Callable[[Session], object]

    def __new__(
        cls,
        name: str,
        label: str = "",
        icon: str = "",
        shortcut: str = "",
        is_offered: Callable[[Session], object] = lambda _session: True,
    ) -> Self:
        screen = str.__new__(cls, name)
        screen._value_ = name
        screen.label, screen.icon, screen.shortcut, screen.is_offered = label, icon, shortcut, is_offered
        return screen

    def viewmodel(self, session: Session) -> Any:
        return session.shared(self._load("ViewModel"))

    def view_class(self) -> Any:
        return self._load("View")

    def preload(self) -> None:
        """Imports its code. Any thread may."""
        self._load("ViewModel")
        self._load("View")

    def _load(self, suffix: str) -> Any:
        name = self.value.title().replace("_", "")
        return resolve_name(f"clipferry.gui.screens.{self}.{self}_{suffix.lower()}:{name}{suffix}")


GROUP_HEADINGS = {Screen.DASHBOARD: translatable("Results"), Screen.TEMPLATES: translatable("Set-up")}
"""By the first screen of each group. The daily work comes before them, with no heading."""
