"""Tells a channel that this data folder has never uploaded to."""

from sqlalchemy import exists, select

from clipferry.store.repositories.base import Repository
from clipferry.store.tables.queue import accounts, upload_history

_UNUSED = select(accounts.c.channel_id).where(
    ~exists().where(upload_history.c.channel_id == accounts.c.channel_id)
)


class UnusedChannels(Repository):
    def ids(self) -> set[str]:
        """The connected channels whose history is empty."""
        return set(self._connection.scalars(_UNUSED))
