"""The team's computers: which are running, where each is signed in, and what holds each back."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Text, bindparam, delete, func, literal_column, select, union_all, update
from sqlalchemy.dialects.postgresql import insert

from clipferry.domain.channel import Channel
from clipferry.domain.queue.gate import Wait, is_one_machines
from clipferry.domain.queue.pacing import Pace
from clipferry.domain.queue.quota import Bucket, quota_day
from clipferry.domain.roles import Role
from clipferry.store.repositories.accounts import Accounts
from clipferry.store.repositories.base import AT_ONCE, Repository
from clipferry.store.repositories.holds import Holds
from clipferry.store.repositories.state import PROJECT_KEY, Ledger, State
from clipferry.store.tables.queue import holds, machine_state, quota_use, system_state
from clipferry.store.team.access import Access
from clipferry.store.team.limits import LIMITS
from clipferry.store.team.tables import DATABASE_NOW, LEASE_END, ME, machine_holds, machines, sign_ins

_held = machine_holds.c
_NEW = insert(machines).values(machine=ME, project=bindparam("own_project"), running_until=LEASE_END)
_HEARD_FROM = _NEW.on_conflict_do_update(
    index_elements=[machines.c.machine],
    set_={"project": _NEW.excluded.project, "running_until": _NEW.excluded.running_until},
)
_OTHERS = select(machines).where(machines.c.machine != ME, machines.c.running_until > DATABASE_NOW)
_CONNECTED = select(sign_ins.c.channel_id).where(
    sign_ins.c.machine == ME, func.team_may(literal_column("'manager'"), sign_ins.c.channel_id)
)
_AS_TEXT = machine_state.c.value.op("#>>")(literal_column("'{}'"))
_OWN_PROJECT = select(_AS_TEXT).filter_by(machine=ME, key=PROJECT_KEY)
# A computer with no client, such as an editor's, is shown the quota of one that has.
_PROJECT = func.coalesce(
    _OWN_PROJECT.scalar_subquery(), select(func.min(machines.c.project)).scalar_subquery(), "", type_=Text
)
_WHOSE_QUOTA = select(_PROJECT)
_use = quota_use.c
_STANDING = select(
    func.array(_CONNECTED.scalar_subquery()),
    select(func.json_object_agg(_use.bucket, _use.used))
    .where(_use.project == _PROJECT, _use.day == bindparam("day"))
    .scalar_subquery(),
    select(system_state.c.value).filter_by(key="pace").scalar_subquery(),
    LIMITS.scalar_subquery(),
)
_HOLDS = union_all(select(holds), select(*_held["scope", "problem", "until"]).where(_held.machine == ME))
_OWN_HOLDS = (_held.machine == ME, _held.scope.in_(bindparam("scopes")))
_LIFT_RUN_OUT = delete(machine_holds).where(*_OWN_HOLDS, _held.until <= bindparam("now"))


class Machine(NamedTuple):
    id: str
    project: str
    channels: set[str]
    holds: dict[str, Wait]


class Machines(Repository):
    def heard_from(self, seconds: float) -> None:
        """This computer counts as running for so long."""
        if not Access(self._connection, self._now).rights().has_anywhere(Role.EDITOR):
            return
        project = State(self._connection, self._now).get(PROJECT_KEY)
        values = {"me": self._machine, "own_project": project, "span": timedelta(seconds=seconds)}
        self._connection.execute(_HEARD_FROM, values)

    def standing(self) -> tuple[set[str], dict[Bucket, int], Pace, dict[str, Any]]:
        """This computer's channels, its project's use, the pace and the limits, in one round trip."""
        values = {"me": self._machine, "day": quota_day(self._now)}
        channels, used, pace, limits = self._connection.execute(_STANDING, values).one()
        by_bucket = {bucket: (used or {}).get(bucket, 0) for bucket in Bucket}
        return set(channels), by_bucket, Pace.model_validate(pace or {}), limits or {}

    def others(self) -> list[Machine]:
        """Those that are running."""
        running = self._connection.execute(_OTHERS, {"me": self._machine})
        found = {row.machine: Machine(row.machine, row.project or "", set(), {}) for row in running}
        if found:
            for row in self._connection.execute(select(sign_ins).where(sign_ins.c.machine.in_(found))):
                found[row.machine].channels.add(row.channel_id)
            for row in self._connection.execute(select(machine_holds).where(_held.machine.in_(found))):
                found[row.machine].holds[row.scope] = Wait(row.problem, row.until)
        return list(found.values())


class TeamAccounts(Accounts):
    """A channel is the team's. A sign-in is one computer's."""

    def connected(self) -> set[str]:
        return set(self._connection.scalars(_CONNECTED, {"me": self._machine}))

    def connect(self, channel: Channel, fetched_at: datetime | None = None) -> None:
        self.save(channel, fetched_at)
        row = {"machine": self._machine, "channel_id": channel.id}
        self._connection.execute(insert(sign_ins).values(row).on_conflict_do_nothing())

    def disconnect(self, channel_id: str) -> None:
        self._connection.execute(delete(sign_ins).filter_by(machine=self._machine, channel_id=channel_id))

    def is_connected_elsewhere(self, channel_id: str) -> bool:
        others = select(sign_ins).filter_by(channel_id=channel_id).where(sign_ins.c.machine != self._machine)
        return self._connection.execute(others).first() is not None

    def _holds(self) -> dict[str, Wait]:
        return TeamHolds(self._connection, self._now).all()


class TeamHolds(Holds):
    """The team's, and this computer's own."""

    def all(self) -> dict[str, Wait]:
        rows = self._connection.execute(_HOLDS, {"me": self._machine})
        return {row.scope: Wait(row.problem, row.until) for row in rows}

    def put(self, scope: str, wait: Wait) -> None:
        if is_one_machines(scope):
            self._put(machine_holds, machine=self._machine, scope=scope, **wait._asdict())
        else:
            super().put(scope, wait)

    def lift(self, *scopes: str) -> None:
        own, shared = self._split(scopes)
        self._connection.execute(delete(machine_holds).where(*_OWN_HOLDS), own)
        if shared:
            super().lift(*shared)

    def clear_expired(self, scopes: Iterable[str]) -> None:
        own, shared = self._split(scopes)
        self._connection.execute(_LIFT_RUN_OUT, own | {"now": self._now})
        if shared:
            super().clear_expired(shared)

    def mark_for_recheck(self, scopes: Iterable[str]) -> None:
        own, shared = self._split(scopes)
        self._connection.execute(update(machine_holds).where(*_OWN_HOLDS).values(until=AT_ONCE), own)
        if shared:
            super().mark_for_recheck(shared)

    def _split(self, scopes: Iterable[str]) -> tuple[dict[str, Any], list[str]]:
        """The parameters for this computer's own, and the rest."""
        every = [str(scope) for scope in scopes]
        own = {"me": self._machine, "scopes": list(filter(is_one_machines, every))}
        return own, [scope for scope in every if not is_one_machines(scope)]


class TeamLedger(Ledger):
    """Computers with the same Cloud project count together."""

    def used_by(self, project: str) -> dict[Bucket, int]:
        return self._used({"project": project, "day": quota_day(self._now)})

    def _today(self) -> dict[str, Any]:
        project = self._connection.scalar(_WHOSE_QUOTA, {"me": self._machine})
        return {"project": project, "day": quota_day(self._now)}
