"""A desk for each feature: it routes the feature's commands, and answers the screens' questions about it."""

from typing import NamedTuple

from clipferry.app.home import Home
from clipferry.engine.context import Context
from clipferry.engine.router import Router
from clipferry.store.settings_file import SettingsFile


class Services(NamedTuple):
    home: Home
    context: Context
    router: Router
    settings: SettingsFile
