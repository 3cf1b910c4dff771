"""What the member of this connection may do. A lone seller may do everything, and no query asks."""

from sqlalchemy import func, select

from clipferry.domain.team import ALL_RIGHTS, Rights
from clipferry.store.repository import Repository


class Access(Repository):
    @property
    def is_team(self) -> bool:
        return self._connection.dialect.name == "postgresql"

    def rights(self) -> Rights:
        if not self.is_team:
            return ALL_RIGHTS
        return Rights(roles=self._connection.scalar(select(func.team_my_roles())))

    def channel_keys(self, channel_id: str) -> list[bytes]:
        """AES-256 keys for session URIs: seal with the first, unseal with any. Only a publisher gets any."""
        return list(self._connection.scalar(select(func.team_channel_keys(channel_id))) or ())
