from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from functools import partial

from clipferry.app.desks import Services
from clipferry.app.storage import membership_of
from clipferry.domain.period import Period
from clipferry.domain.problems import Refusal, team
from clipferry.domain.tasks import Status
from clipferry.domain.team import (
    ALL_RIGHTS,
    AuditEntry,
    Member,
    Rights,
    Role,
    Standing,
    Submission,
    TeamReport,
)
from clipferry.engine.approval import read_digests
from clipferry.engine.orchestrator import Orchestrator
from clipferry.features.team import approving, joining, moving
from clipferry.features.team.join_code import Login
from clipferry.messages.team import Approve, Assign, RemoveMember, SendBack, SetRole
from clipferry.store.sqlite import SqliteDatabase
from clipferry.store.team.access import Access
from clipferry.store.team.approvals import Approvals
from clipferry.store.team.audit import Audit
from clipferry.store.team.members import Members
from clipferry.store.transaction import Transaction


class TeamDesk:
    """After `create`, `join`, `repair` or `leave`, the data folder must be opened anew."""

    def __init__(self, services: Services, orchestrator: Orchestrator) -> None:
        self._home, self._context, self._orchestrator = services.home, services.context, orchestrator
        self._database = services.context.database
        self._membership = membership_of(services.home, services.context.vault)
        router = services.router
        if self.is_joined:
            router.on_own_thread(Approve, partial(approving.approve, self._database, read_digests))
            router.in_transaction(SendBack, approving.send_back)
            router.in_transaction(Assign, approving.assign)
            router.in_transaction(SetRole, joining.set_role)
            router.on_own_thread(RemoveMember, partial(joining.remove, self._database))
        else:
            for kind in (Approve, SendBack, Assign, SetRole, RemoveMember):
                router.outside_transaction(kind, lambda _: self._require_team())

    @property
    def is_joined(self) -> bool:
        return bool(self._database.machine)

    def rights(self) -> Rights:
        if not self.is_joined:
            return ALL_RIGHTS
        with self._read() as tx:
            return tx.using(Access).rights()

    def standing(self) -> Standing | None:
        if not self.is_joined:
            return None
        place = self._place()
        with self._read() as tx:
            members, awaiting = tx.using(Members), Status.AWAITING_APPROVAL
            # The login that owns the database is no member, and may do everything.
            me = members.me() or Member(name="", has_joined=True, is_me=True, roles=ALL_RIGHTS.roles)
            unanswered = tx.using(Approvals).unanswered()
            return Standing(
                me=me,
                server=f"{place.place}/{place.database}",
                is_encrypted=members.is_encrypted(),
                awaiting=tx.tasks.counts([awaiting]).get(awaiting, 0),
                to_approve=sum(count for channel, count in unanswered.items() if me.may_publish(channel)),
            )

    def members(self) -> list[Member]:
        with self._read() as tx:
            return tx.using(Members).all()

    def submissions(self, limit: int | None = None) -> list[Submission]:
        with self._read() as tx:
            return tx.using(Approvals).submissions(limit)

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

    def invite(self, name: str, role: Role, channel_ids: Sequence[str]) -> str:
        """Returns the join code, which is stored nowhere."""
        self._require_team()
        with self._database.write() as tx:
            return joining.invite(tx, self._place(), name, role, channel_ids).code()

    def create(self, url: str, name: str, move: bool = True) -> int:
        """Returns how many clips went with it."""
        self._require_none()
        with self._orchestrator.standstill():
            joining.create(self._membership, url.strip(), name)
            # This folder's own queue must not go on beside the team's copy of it.
            self._orchestrator.rest()
            if not move:
                return 0
            with closing(self._membership.open()) as new:
                return moving.move(self._database, new, self._context.vault)

    def own_clips(self) -> int:
        """How many this computer has of its own, which `move` would take into the team."""
        if not self.is_joined:
            return moving.clips_to_move(self._database)
        if not self._home.database.exists():
            return 0
        with self._own_database() as own:
            return moving.clips_to_move(own)

    def move(self) -> int:
        self._require_team()
        with self._orchestrator.standstill(), self._own_database() as own:
            return moving.move(own, self._database, self._context.vault)

    def join(self, code: str) -> None:
        self._require_none()
        joining.join(self._membership, code)

    def repair(self, url: str, name: str) -> None:
        if not self.is_joined:
            self._require_none()
        joining.repair(self._membership, url.strip(), name)

    def leave(self, *, anyway: bool = False) -> None:
        self._require_team()
        joining.leave(self._membership, self._database, anyway=anyway)

    def _place(self) -> Login:
        return Login.at(self._membership.url(), self._membership.certificate())

    def _own_database(self) -> AbstractContextManager[SqliteDatabase]:
        return closing(SqliteDatabase(self._home.database, self._context.clock))

    def _read(self) -> AbstractContextManager[Transaction]:
        self._require_team()
        return self._database.read()

    def _require_team(self) -> None:
        if not self.is_joined:
            raise Refusal(team.NO_TEAM())

    def _require_none(self) -> None:
        if self._home.practice:
            raise Refusal(team.PRACTICE_ALONE())
        if self._membership.is_joined:
            raise Refusal(team.IN_A_TEAM())
