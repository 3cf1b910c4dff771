"""Reads and changes the settings."""

from clipferry.features.services import Service, Services
from clipferry.features.settings.commands import SetSettings, SetWorkers
from clipferry.features.settings.model import AllSettings


class SettingsService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        route, change = services.router.outside_transaction, services.settings.change
        route(SetWorkers, lambda command: change({"workers": command.worker_count}))
        route(SetSettings, lambda command: change(command.values))

    def all(self) -> AllSettings:
        return AllSettings.read(self._database, self._context.settings())
