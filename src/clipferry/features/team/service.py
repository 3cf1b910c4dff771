from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from functools import partial
from typing import Any

from clipferry.domain.clips.drives import Drive
from clipferry.domain.problems import Refusal
from clipferry.domain.queue.tasks import Status
from clipferry.domain.roles import ALL_RIGHTS, Rights, Role
from clipferry.domain.scheduling.period import Period
from clipferry.engine.router import CommandClass
from clipferry.features.services import Service, Services
from clipferry.features.team import approvals, membership
from clipferry.features.team.commands import Approve, Assign, RemoveMember, SendBack, SetDrive, SetRole
from clipferry.features.team.file_finder import set_drive
from clipferry.features.team.join_code import Login
from clipferry.features.team.model import AuditEntry, Member, Submission, TeamReport, TeamStatus
from clipferry.features.team.problems import IN_A_TEAM, NO_TEAM, PRACTICE_ALONE
from clipferry.features.team.repository.approvals import Approvals
from clipferry.features.team.repository.audit import Audit
from clipferry.features.team.repository.members import Members
from clipferry.store.open_database import membership_of
from clipferry.store.sqlite.database import SqliteDatabase
from clipferry.store.team.access import Access
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn


class TeamService(Service):
    """After `create`, `join`, `repair` or `leave`, the data folder must be opened anew."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._home, self._orchestrator = services.home, services.orchestrator
        self._membership = membership_of(services.home, services.context.vault)
        router = services.router
        router.on_own_thread(SetDrive, partial(set_drive, self._database))
        if self.is_joined:
            router.on_own_thread(Approve, partial(approvals.approve, self._database))
            router.in_transaction(SendBack, approvals.send_back)
            router.in_transaction(Assign, approvals.assign)
            router.in_transaction(SetRole, membership.set_role, *Turn)
            router.on_own_thread(RemoveMember, partial(membership.remove, self._database))
        else:
            kinds: list[CommandClass[Any, Any]] = [Approve, SendBack, Assign, SetRole, RemoveMember]
            for kind in kinds:
                router.outside_transaction(kind, lambda _: self._require_team())

    @property
    def is_joined(self) -> bool:
        return bool(self._database.machine)

    def rights(self) -> Rights:
        if not self.is_joined:
            return ALL_RIGHTS
        with self._read() as tx:
            return tx.using(Access).rights()

    def standing(self) -> TeamStatus | None:
        if not self.is_joined:
            return None
        place = self._place()
        with self._read() as tx:
            members, awaiting = tx.using(Members), Status.AWAITING_APPROVAL
            # The login that owns the database is no member, and may do everything.
            me = members.me() or Member(name="", has_joined=True, is_me=True, roles=ALL_RIGHTS.roles)
            unanswered = tx.using(Approvals).unanswered()
            return TeamStatus(
                me=me,
                server=f"{place.place}/{place.database}",
                is_encrypted=members.is_encrypted(),
                awaiting=tx.tasks.counts([awaiting]).get(awaiting, 0),
                to_approve=sum(count for channel, count in unanswered.items() if me.may_publish(channel)),
            )

    def members(self) -> list[Member]:
        with self._read() as tx:
            return tx.using(Members).all()

    def submissions(self) -> list[Submission]:
        with self._read() as tx:
            return tx.using(Approvals).submissions()

    def assignees(self) -> dict[str, str]:
        """Names, by task id."""
        with self._read() as tx:
            return tx.using(Approvals).assignees()

    def audit(self, limit: int = 200, task_id: str | None = None) -> list[AuditEntry]:
        """The newest first."""
        with self._read() as tx:
            return tx.using(Audit).newest(limit, task_id)

    def report(self, period: Period) -> TeamReport:
        with self._read() as tx:
            return tx.using(Audit).report(*period.span(self._context.settings().zone))

    def drives(self) -> list[Drive]:
        """The shared drives that this computer knows, and those that waiting clips are on."""
        with self._database.read() as tx:
            return tx.team.places.all_drives() if tx.team else []

    def invite(self, name: str, role: Role, channel_ids: Sequence[str]) -> str:
        """Returns the join code, which is stored nowhere."""
        self._require_team()
        with self._database.write() as tx:
            return membership.invite(tx, self._place(), name, role, channel_ids).code()

    def create(self, url: str, name: str, move: bool = True) -> int:
        """Returns how many clips went with it."""
        self._require_none()
        with self._orchestrator.standstill():
            membership.create(self._membership, url.strip(), name, self._context.settings())
            # This folder's own queue must not go on beside the team's copy of it.
            self._orchestrator.rest()
            if not move:
                return 0
            with closing(self._membership.open()) as new:
                return membership.move(self._database, new, self._context.vault)

    def own_clips(self) -> int:
        """How many this computer has of its own, which `move` would take into the team."""
        if not self.is_joined:
            return membership.clips_to_move(self._database)
        if not self._home.database.exists():
            return 0
        with self._own_database() as own:
            return membership.clips_to_move(own)

    def move(self) -> int:
        self._require_team()
        with self._orchestrator.standstill(), self._own_database() as own:
            return membership.move(own, self._database, self._context.vault)

    def join(self, code: str) -> None:
        self._require_none()
        membership.join(self._membership, code)

    def repair(self, url: str, name: str) -> None:
        if not self.is_joined:
            self._require_none()
        membership.repair(self._membership, url.strip(), name)

    def leave(self, *, anyway: bool = False) -> None:
        self._require_team()
        membership.leave(self._membership, self._database, anyway=anyway)

    def _place(self) -> Login:
        return Login.at(self._membership.url(), self._membership.certificate())

    def _own_database(self) -> AbstractContextManager[SqliteDatabase]:
        return closing(SqliteDatabase(self._home.database, self._context.clock))

    def _read(self) -> AbstractContextManager[Transaction]:
        self._require_team()
        return self._database.read()

    def _require_team(self) -> None:
        if not self.is_joined:
            raise Refusal(NO_TEAM())

    def _require_none(self) -> None:
        if self._home.practice:
            raise Refusal(PRACTICE_ALONE())
        if self._membership.is_joined:
            raise Refusal(IN_A_TEAM())
