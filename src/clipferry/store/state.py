"""Keyed JSON values, and the quota ledger."""

from typing import Any

from sqlalchemy import bindparam, delete, select

from clipferry.domain.pacing import Pace
from clipferry.domain.problems import Problem
from clipferry.domain.quota import Bucket, quota_day
from clipferry.store.repository import Repository
from clipferry.store.tables.queue import quota_use, system_state

PROJECT_KEY = "project"
NO_THUMBNAILS_KEY = "no_thumbnails:"
"""With a channel's id: when it last refused one."""
RESTORED_KEY = "restored"
"""The span of time whose uploads a restore may have made the database forget."""
RECONCILE_KEY = "reconcile"
"""The accounts may differ from the sign-ins in the vault."""
UNRECORDED_KEY = "restored:"
"""With a channel's id: the videos of that span that the history lacks."""
_NOTICE = "notice:"
_VALUE = select(system_state.c.value).filter_by(key=bindparam("key"))
_USED = select(quota_use.c.bucket, quota_use.c.used).filter_by(
    project=bindparam("project"), day=bindparam("day")
)


class State(Repository):
    def get(self, key: str) -> Any:
        return self._connection.scalar(_VALUE, {"key": key})

    def put(self, key: str, value: Any) -> None:
        self._put(system_state, key=key, value=value)

    def remove_all(self, prefix: str) -> None:
        self._connection.execute(
            delete(system_state).where(system_state.c.key.startswith(prefix, autoescape=True))
        )

    def pace(self) -> Pace:
        return Pace.model_validate(self.get("pace") or {})

    def save_pace(self, pace: Pace) -> None:
        self.put("pace", pace.model_dump(mode="json"))

    def notices(self) -> list[Problem]:
        query = select(system_state.c.value).where(system_state.c.key.startswith(_NOTICE))
        return [Problem.model_validate(value) for value in self._connection.scalars(query)]

    def add_notice(self, problem: Problem) -> None:
        self.put(_NOTICE + problem.code, problem.model_dump(mode="json"))

    def dismiss_notice(self, code: str) -> None:
        self._connection.execute(delete(system_state).filter_by(key=_NOTICE + code))


class Ledger(Repository):
    """What the Cloud project has used on this Pacific day."""

    def used(self) -> dict[Bucket, int]:
        return self._used(self._today())

    def spend(self, bucket: Bucket, amount: int) -> None:
        today = self._today()
        self._put(quota_use, **today, bucket=bucket, used=max(0, self._used(today)[bucket] + amount))

    def _used(self, day: dict[str, Any]) -> dict[Bucket, int]:
        rows = self._connection.execute(_USED, day)
        return dict.fromkeys(Bucket, 0) | {Bucket(bucket): used for bucket, used in rows}

    def _today(self) -> dict[str, Any]:
        project = State(self._connection, self._now).get(PROJECT_KEY) or ""
        return {"project": project, "day": quota_day(self._now)}
