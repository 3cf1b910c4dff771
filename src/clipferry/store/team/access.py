"""What the member of this connection may do. A lone seller may do everything, and no query asks."""

from collections.abc import Collection

from sqlalchemy import func, select, text

from clipferry.domain.problems import Refusal, team
from clipferry.domain.queue.tasks import Status
from clipferry.domain.roles import ALL_RIGHTS, Rights, Role
from clipferry.store.repositories.base import Repository
from clipferry.store.tables.queue import tasks

_NAMED = text("SELECT channel_id FROM team_roles WHERE channel_id <> '*' AND team_may('editor', channel_id)")


class Access(Repository):
    @property
    def is_team(self) -> bool:
        return self._connection.dialect.name == "postgresql"

    def rights(self) -> Rights:
        if not self.is_team:
            return ALL_RIGHTS
        return Rights(roles=self._connection.scalar(select(func.team_my_roles())))

    def require(self, role: Role) -> Rights:
        """Refuses someone who has the role on no channel at all."""
        if not (rights := self.rights()).has_anywhere(role):
            raise Refusal(team.NOT_ALLOWED())
        return rights

    def named_channels(self) -> frozenset[str]:
        """Of those that this member may queue for, the ones that someone's role names."""
        return frozenset(self._connection.scalars(_NAMED) if self.is_team else ())

    def clips(
        self, statuses: Collection[Status], batch_id: str | None
    ) -> list[tuple[str, str, Status, bool]]:
        """The id, channel, status and `final_sent` of those in one batch, or in all."""
        columns = tasks.c["id", "channel_id", "status", "final_sent"]
        query = select(*columns).where(tasks.c.status.in_(statuses))
        rows = self._connection.execute(query.filter_by(batch_id=batch_id) if batch_id else query)
        return [(row[0], row[1], row[2], row[3]) for row in rows]

    def channel_keys(self, channel_id: str) -> list[bytes]:
        """AES-256 keys for session URIs: seal with the first, unseal with any. Only a publisher gets any."""
        return list(self._connection.scalar(select(func.team_channel_keys(channel_id))) or ())
