"""What every feature is built from."""

from typing import NamedTuple

from clipferry.data_dir import DataDir
from clipferry.engine.context import Context
from clipferry.engine.router import Router
from clipferry.store.files.settings_file import SettingsFile


class Services(NamedTuple):
    home: DataDir
    context: Context
    router: Router
    settings: SettingsFile
