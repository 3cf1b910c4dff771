"""The settings for quota and pacing that hold for all of a team's computers."""

from typing import Any

from sqlalchemy import func, select

from clipferry.domain.queue.team_limits import limits_of
from clipferry.domain.settings import Settings
from clipferry.store.repositories.base import Repository
from clipferry.store.team.tables import team_limits

LIMITS = select(func.json_object_agg(team_limits.c.key, team_limits.c.value))


class TeamLimits(Repository):
    def all(self) -> dict[str, Any]:
        """By key. Empty in a team that an earlier release made, until someone changes one."""
        return self._connection.scalar(LIMITS) or {}

    def put(self, settings: Settings) -> None:
        for key, value in limits_of(settings).items():
            self._put(team_limits, key=key, value=value)
