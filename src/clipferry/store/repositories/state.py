"""Keyed JSON values, and the quota ledger."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from sqlalchemy import Table, bindparam, delete, select

from clipferry.domain.problems import Problem
from clipferry.domain.queue.pacing import Pace
from clipferry.domain.queue.quota import Bucket, next_reset, quota_day
from clipferry.store.repositories.base import Repository
from clipferry.store.tables.queue import machine_state, quota_use, system_state

PROJECT_KEY = "project"
NO_THUMBNAILS_KEY = "no_thumbnails:"
"""With a channel's id: when it last refused one."""
RESTORED_KEY = "restored"
"""The span of time whose uploads a restore may have made the database forget."""
RECONCILE_KEY = "reconcile"
"""The accounts may differ from the sign-ins in the vault."""
UNRECORDED_KEY = "restored:"
"""With a channel's id: the videos of that span that the history lacks."""
SENT_ELSEWHERE_KEY = "sent_elsewhere:"
"""With a channel's id: its unrecorded videos that bear a queued clip's title, and when it was last read."""
NUMBERED_SHORTS_KEY = "numbered_shorts"
"""Set as a database is made: its Shorts give the product's number by default. An older one's do not."""
ADVANCED_FEATURES_KEY = "advanced_features:"
"""With a channel's id: whether the user says that it has YouTube's advanced features."""
WELCOMED_KEY = "welcomed"
COMMITS_KEY = "commits"
CHANGED_KEY = "changed:"
"""With a topic: the number of the last commit that changed it."""
RECEIPTS_SIZE_KEY = "receipts_size"
FOLDER_KEY = "folder_identity"
WORKED_AT_KEY = "worked_at"
CLOCK_OFFSET_KEY = "clock_offset"
"""Seconds that YouTube's clock is ahead of ours. It is there until ours is seen to be right again."""
_NOTICE = "notice:"
DRIVES_KEY = "drives"
"""Where this machine has its team's shared drives, by name."""
LAST_SCHEDULE_KEY = "last_schedule"
SIGN_IN_END_KEY = "sign_in_end:"
"""With a channel's id: its `SignInEnd`."""
APP_PUBLISHED_KEY = "app_published"
"""The id of a client whose Cloud app has left “Testing”."""
MACHINES_OWN = (
    SIGN_IN_END_KEY,
    APP_PUBLISHED_KEY,
    _NOTICE,
    PROJECT_KEY,
    DRIVES_KEY,
    "place:",
    WELCOMED_KEY,
    "failed_sign_in",
    WORKED_AT_KEY,
    LAST_SCHEDULE_KEY,
)
"""How the keys begin that each machine of a team keeps for itself."""
_OWN_VALUE = select(machine_state.c.value).filter_by(machine=bindparam("machine"), key=bindparam("key"))
_VALUE = select(system_state.c.value).filter_by(key=bindparam("key"))
_USED = select(quota_use.c.bucket, quota_use.c.used).filter_by(
    project=bindparam("project"), day=bindparam("day")
)


class State(Repository):
    def get(self, key: str) -> Any:
        if self._is_own(key):
            return self._connection.scalar(_OWN_VALUE, {"machine": self._machine, "key": key})
        return self._connection.scalar(_VALUE, {"key": key})

    def put(self, key: str, value: Any) -> None:
        table, owner = self._place_of(key)
        self._put(table, **owner, key=key, value=value)

    def remove_all(self, prefix: str) -> None:
        table, owner = self._place_of(prefix)
        chosen = table.c.key.startswith(prefix, autoescape=True)
        self._connection.execute(delete(table).filter_by(**owner).where(chosen))

    def pace(self) -> Pace:
        return Pace.model_validate(self.get("pace") or {})

    def save_pace(self, pace: Pace) -> None:
        self.put("pace", pace.model_dump(mode="json"))

    def notices(self) -> list[Problem]:
        table, owner = self._place_of(_NOTICE)
        query = select(table.c.value).filter_by(**owner).where(table.c.key.startswith(_NOTICE))
        return [Problem.model_validate(value) for value in self._connection.scalars(query)]

    def add_notice(self, problem: Problem) -> None:
        self.put(_NOTICE + problem.code, problem.model_dump(mode="json"))

    def dismiss_notice(self, code: str) -> None:
        table, owner = self._place_of(_NOTICE)
        self._connection.execute(delete(table).filter_by(**owner, key=_NOTICE + code))

    def _is_own(self, key: str) -> bool:
        return key.startswith(MACHINES_OWN) and bool(self._machine)

    def _place_of(self, key: str) -> tuple[Table, dict[str, str]]:
        return (machine_state, {"machine": self._machine}) if self._is_own(key) else (system_state, {})


class Ledger(Repository):
    """What the Cloud project has used on this Pacific day, which is told by YouTube's clock."""

    @cached_property
    def _clock_offset(self) -> timedelta:
        if self._machine:
            return timedelta()
        return timedelta(seconds=State(self._connection, self._now).get(CLOCK_OFFSET_KEY) or 0)

    def resets_at(self) -> datetime:
        return next_reset(self._now + self._clock_offset) - self._clock_offset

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
        return {"project": project, "day": quota_day(self._now + self._clock_offset)}
