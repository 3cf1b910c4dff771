"""Reads and changes the settings."""

from collections.abc import Mapping
from typing import Any

from clipferry.domain.problems import Refusal, team
from clipferry.domain.queue.team_limits import TEAM_LIMITS, limits_of
from clipferry.domain.roles import EVERY_CHANNEL
from clipferry.features.services import Service, Services
from clipferry.features.settings.commands import SetSettings, SetWorkers
from clipferry.features.settings.model import AllSettings
from clipferry.store.team.access import Access
from clipferry.store.team.transaction import in_team


class SettingsService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        route = services.router.outside_transaction
        route(SetWorkers, lambda command: self._change({"workers": command.worker_count}))
        route(SetSettings, lambda command: self._change(command.values))

    def all(self) -> AllSettings:
        return AllSettings.read(self._database, self._context.settings())

    def _change(self, values: Mapping[str, Any]) -> None:
        """All of them, or none."""
        if not self._database.machine or TEAM_LIMITS.isdisjoint(values):
            self._services.settings.change(values)
            return
        with self._database.write() as tx:
            before = after = tx.with_limits(self._context.settings())
            for key, value in values.items():
                after = after.changed(key, value)
            if tx.using(Access).rights().may_publish(EVERY_CHANNEL):
                in_team(tx).limits.put(after)
            elif limits_of(after) != limits_of(before):
                raise Refusal(team.NOT_ALLOWED())
            if own := {key: value for key, value in values.items() if key not in TEAM_LIMITS}:
                self._services.settings.change(own)
