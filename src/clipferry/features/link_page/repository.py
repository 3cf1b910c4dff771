"""What is stored about each channel's page, and which clips point to it."""

from collections import defaultdict
from datetime import datetime
from functools import cached_property

from sqlalchemy import Select, select

from clipferry.domain.clips.clip import Kind
from clipferry.domain.queue.tasks import Status
from clipferry.features.link_page.model import Profile, SavedPage
from clipferry.store.repositories.accounts import Accounts
from clipferry.store.repositories.base import Repository
from clipferry.store.repositories.state import State
from clipferry.store.tables.queue import tasks

_PROFILE_KEY = "link_page"
_SAVED_KEY = "place:link_page"
"""Like every place, it is this computer's own."""
_IS_WANTED = tasks.c.status != Status.CANCELLED


class LinkPages(Repository):
    """An empty channel id is that of the page from before any channel was connected."""

    def profile(self, channel_id: str) -> Profile:
        return Profile.model_validate(self._get(_PROFILE_KEY, channel_id) or {})

    def describe(self, channel_id: str, profile: Profile) -> None:
        self._state.put(_key(_PROFILE_KEY, channel_id), profile.model_dump(mode="json"))

    def saved(self, channel_id: str) -> SavedPage | None:
        stored = self._get(_SAVED_KEY, channel_id)
        return SavedPage.model_validate(stored) if stored else None

    def record(self, channel_id: str, page: SavedPage) -> None:
        """Another channel's page that was in the same folder is gone."""
        for other in self._channel_ids:
            if (earlier := self.saved(other)) and earlier.folder == page.folder:
                self._state.put(_key(_SAVED_KEY, other), {})
        self._state.put(_key(_SAVED_KEY, channel_id), page.model_dump(mode="json"))

    def channels_with_clips(self) -> dict[str, set[str]]:
        """By product key."""
        found = defaultdict(set)
        query = select(tasks.c.product_key, tasks.c.channel_id).where(_IS_WANTED).distinct()
        for key, channel_id in self._connection.execute(query):
            found[key].add(channel_id)
        return dict(found)

    def has_shorts(self, channel_id: str) -> bool:
        return self._connection.scalar(_products_of_shorts(channel_id).limit(1)) is not None

    def products_of_shorts_since(self, channel_id: str, at: datetime) -> set[str]:
        # Only `touched_at` has an index, and it is never the earlier of the two.
        query = _products_of_shorts(channel_id).where(tasks.c.touched_at > at, tasks.c.created_at > at)
        return set(self._connection.scalars(query.distinct()))

    @cached_property
    def _state(self) -> State:
        return State(self._connection, self._now)

    @cached_property
    def _channel_ids(self) -> set[str]:
        return Accounts(self._connection, self._now).ids()

    def _get(self, prefix: str, channel_id: str) -> object:
        """A lone channel inherits the page that was made before it was connected."""
        own = self._state.get(_key(prefix, channel_id))
        return self._state.get(prefix) if own is None and len(self._channel_ids) == 1 else own


def _key(prefix: str, channel_id: str) -> str:
    return f"{prefix}:{channel_id}" if channel_id else prefix


def _products_of_shorts(channel_id: str) -> Select[tuple[str]]:
    return select(tasks.c.product_key).filter_by(channel_id=channel_id, kind=Kind.SHORT).where(_IS_WANTED)
