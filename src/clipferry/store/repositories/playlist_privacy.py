"""Who may see each playlist that clips have joined, as YouTube last said."""

from clipferry.domain.clips.metadata import Privacy
from clipferry.store.repositories.base import Repository
from clipferry.store.repositories.state import State

_KEY = "playlist_privacy:"


class PlaylistPrivacy(Repository):
    def of_channel(self, channel_id: str) -> dict[str, Privacy]:
        """By `playlist_key`."""
        stored = self._state.get(_KEY + channel_id) or {}
        return {key: Privacy(privacy) for key, privacy in stored.items()}

    def save(self, channel_id: str, key: str, privacy: Privacy) -> None:
        self._state.put(_KEY + channel_id, self.of_channel(channel_id) | {key: privacy})

    def forget(self, channel_id: str) -> None:
        self._state.remove_all(_KEY + channel_id)

    @property
    def _state(self) -> State:
        return State(self._connection, self._now)
