"""Connected channels, and what was fetched about them. Their tokens are in the vault."""

from datetime import datetime

from sqlalchemy import delete, select, update

from clipferry.domain.channel import Channel
from clipferry.domain.problems.accounts import NEEDS_SIGN_IN
from clipferry.domain.queue.gate import Wait, channel_scope
from clipferry.store.repositories.base import Repository
from clipferry.store.repositories.holds import Holds
from clipferry.store.tables.queue import accounts, playlists

_IDS = select(accounts.c.channel_id)


class Accounts(Repository):
    def all(self) -> list[Channel]:
        holds, connected = self._holds(), self.connected()
        signed_out = {scope for scope, hold in holds.items() if hold.problem.code in NEEDS_SIGN_IN}
        return [
            Channel(
                id=row.channel_id,
                title=row.title,
                uploads_playlist=row.uploads_playlist,
                allows_long_videos=row.allows_long_videos,
                signed_in=row.channel_id in connected and channel_scope(row.channel_id) not in signed_out,
            )
            for row in self._connection.execute(select(accounts).order_by(accounts.c.title))
        ]

    def ids(self) -> set[str]:
        return set(self._connection.scalars(_IDS))

    def connected(self) -> set[str]:
        """Those that this computer works on."""
        return self.ids()

    def is_connected_elsewhere(self, channel_id: str) -> bool:
        return False

    def get(self, channel_id: str) -> Channel | None:
        return next((channel for channel in self.all() if channel.id == channel_id), None)

    def save(self, channel: Channel, fetched_at: datetime | None = None) -> None:
        facts = channel.model_dump(exclude={"id", "signed_in"})
        self._put(accounts, channel_id=channel.id, fetched_at=fetched_at or self._now, **facts)

    def connect(self, channel: Channel, fetched_at: datetime | None = None) -> None:
        self.save(channel, fetched_at)

    def fetched_before(self, moment: datetime) -> list[str]:
        old = select(accounts.c.channel_id).where(accounts.c.fetched_at < moment)
        return list(self._connection.scalars(old))

    def forget_facts(self, channel_id: str) -> Channel:
        """Returns what is left of the channel: its ids."""
        stored = select(accounts.c.uploads_playlist).filter_by(channel_id=channel_id)
        uploads = self._connection.scalar(stored)
        left = Channel(id=channel_id, title=channel_id, uploads_playlist=uploads)
        facts = left.model_dump(exclude={"id", "signed_in"})
        self._connection.execute(update(accounts).filter_by(channel_id=channel_id).values(**facts))
        self._connection.execute(delete(playlists).filter_by(channel_id=channel_id))
        return left

    def disconnect(self, channel_id: str) -> None:
        self._connection.execute(delete(accounts).where(accounts.c.channel_id == channel_id))

    def playlist_id(self, channel_id: str, name: str) -> str | None:
        known = select(playlists.c.playlist_id).filter_by(channel_id=channel_id, name=name)
        playlist_id: str | None = self._connection.scalar(known)
        return playlist_id

    def save_playlist(self, channel_id: str, name: str, playlist_id: str) -> None:
        if channel_id in self.ids():
            key = {"channel_id": channel_id, "name": name}
            self._put(playlists, **key, playlist_id=playlist_id, fetched_at=self._now)

    def forget_playlists(self, *, fetched_before: datetime, playlist_id: str | None = None) -> None:
        chosen = [playlists.c.playlist_id == playlist_id] if playlist_id else []
        self._connection.execute(delete(playlists).where(playlists.c.fetched_at < fetched_before, *chosen))

    def _holds(self) -> dict[str, Wait]:
        return Holds(self._connection, self._now).all()
