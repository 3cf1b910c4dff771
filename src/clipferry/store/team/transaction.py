from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from clipferry.domain.queue.gate import Gate, Wait, is_one_machines
from clipferry.domain.queue.quota import Bucket
from clipferry.domain.queue.tasks import StepStatus
from clipferry.domain.queue.team_gate import TeamGate
from clipferry.domain.queue.team_limits import limited
from clipferry.domain.settings import Settings
from clipferry.store.repositories.base import MACHINE
from clipferry.store.repositories.state import PROJECT_KEY
from clipferry.store.team.file_locations import FileLocations
from clipferry.store.team.leases import Leases
from clipferry.store.team.limits import TeamLimits
from clipferry.store.team.listing import TeamTaskList
from clipferry.store.team.machine_skips import MachineSkips
from clipferry.store.team.machines import Machine, Machines, TeamAccounts, TeamHolds, TeamLedger
from clipferry.store.team.queue import TeamJobs, TeamTasks
from clipferry.store.transaction import Transaction


class TeamTransaction(Transaction):
    """A team's data, as one of its computers sees it."""

    accounts: TeamAccounts
    ledger: TeamLedger
    tasks: TeamTasks

    def __init__(self, connection: Connection, now: datetime) -> None:
        super().__init__(connection, now)
        self.accounts = self.using(TeamAccounts)
        self.holds = self.using(TeamHolds)
        self.jobs = self.using(TeamJobs)
        self.ledger = self.using(TeamLedger)
        self.listing = self.using(TeamTaskList)
        self.tasks = self.using(TeamTasks)
        self.leases = self.using(Leases)
        self.limits = self.using(TeamLimits)
        self.machines = self.using(Machines)
        self.skips = self.using(MachineSkips)

    @property
    def team(self) -> "TeamTransaction":
        return self

    @property
    def places(self) -> FileLocations:
        return self.tasks.places

    def with_limits(self, settings: Settings) -> Settings:
        return limited(settings, self.limits.all())

    def gate(self, settings: Settings, subjects: Iterable[str] = ()) -> TeamGate:
        own = self.own_gate(settings)
        others = {other.id: self._gate_of(other, own) for other in self.machines.others()}
        gates = {self.connection.info[MACHINE]: own} | others
        shown = replace(own, connected=self.accounts.ids())
        return TeamGate(**vars(shown), gates=gates, passes=self.skips.on(subjects))

    def own_gate(self, settings: Settings) -> Gate:
        holds, (connected, used, pace, limits) = self.holds.all(), self.machines.standing()
        settings = limited(settings, limits)
        return Gate(self.now, settings, self._quota(settings, used, holds), pace, holds, connected)

    def upload_waits(self, gate: Gate) -> list[tuple[Wait | None, datetime]]:
        """What holds each group for everyone, and when this computer can take from it."""
        own = _own(gate)
        return [
            (gate.upload_wait(channel, resuming=resuming), own.free_at(wait, soonest))
            for channel, resuming, soonest in self.tasks.waiting_groups()
            for wait in [own.upload_wait(channel, resuming=resuming)]
        ]

    def step_waits(self, gate: Gate, statuses: Collection[StepStatus]) -> list[tuple[Wait | None, datetime]]:
        own = _own(gate)
        return [
            (gate.step_wait(channel, kind, cost), own.free_at(own.step_wait(channel, kind, cost), soonest))
            for channel, kind, cost, soonest in self.jobs.waiting_groups(statuses)
        ]

    def _gate_of(self, other: Machine, own: Gate) -> Gate:
        """With this computer's hours, since the other's are not known."""
        holds = {scope: wait for scope, wait in own.holds.items() if not is_one_machines(scope)} | other.holds
        quota = own.quota
        if other.project != self.state.get(PROJECT_KEY) or any(bucket in own.holds for bucket in Bucket):
            quota = self._quota(own.settings, self.ledger.used_by(other.project), holds)
        return replace(own, quota=quota, holds=holds, connected=other.channels)


def in_team(tx: Transaction) -> TeamTransaction:
    """For code that runs only in a team."""
    assert tx.team
    return tx.team


def _own(gate: Gate) -> Gate:
    return next(iter(gate.gates.values())) if isinstance(gate, TeamGate) else gate
