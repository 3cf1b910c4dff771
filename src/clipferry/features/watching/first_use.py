"""While a channel's history is empty, only the channel itself can tell that a clip is on it already."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing
from itertools import count
from pathlib import Path

from clipferry.domain.channel import Channel
from clipferry.domain.clips.matching import ChannelVideo, Evidence
from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.problems import Problem, Refusal
from clipferry.features.services import Services
from clipferry.features.watching import matches
from clipferry.features.watching.problems import CHANNEL_HAS_CLIPS, CHANNEL_NOT_COMPARED, SEEMS_UPLOADED
from clipferry.gui_yield import yielding

_TIMEOUT_SECONDS = 5
_STALL_SECONDS = 10
_MOST_PAGES = 4
_KEEP_SECONDS = 600
_RETRY_SECONDS = 120


class _Listing:
    """A channel's newest uploads. They are read on a thread, so that a dead network holds no preview up."""

    def __init__(self, services: Services, channel: Channel) -> None:
        self._youtube = services.youtube()
        self._began = time.monotonic()
        self._videos: Future[list[ChannelVideo]] = Future()
        threading.Thread(target=self._read, args=(channel,), name="first-use", daemon=True).start()

    def videos(self) -> list[ChannelVideo] | None:
        """None where YouTube has not told them in time."""
        try:
            return self._videos.result(max(0, self._began + _TIMEOUT_SECONDS - time.monotonic()))
        except (Refusal, TimeoutError):
            return None

    @property
    def is_stale(self) -> bool:
        has_failed = self._videos.done() and self._videos.exception()
        return time.monotonic() - self._began > (_RETRY_SECONDS if has_failed else _KEEP_SECONDS)

    def _read(self, channel: Channel) -> None:
        pages = count(1)

        def has_enough() -> bool:
            page = next(pages)
            is_late = time.monotonic() - self._began > _TIMEOUT_SECONDS / 2
            return page > _MOST_PAGES or (page > 1 and is_late)

        try:
            with closing(self._youtube.new_transport(_STALL_SECONDS)) as transport:
                catalogue = self._youtube.channel(channel.id, transport)
                self._videos.set_result(catalogue.uploads(channel, has_enough))
        except Exception as error:
            self._videos.set_exception(error)


class FirstUseCheck:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._listings: dict[str, _Listing] = {}

    def with_warnings(
        self, folders: Sequence[ProductFolder], planned: Sequence[PlannedClip]
    ) -> tuple[list[PlannedClip], Problem | None]:
        """Warns of each clip that its unused channel seems to have, and sums that up for the import."""
        new = [clip for clip in planned if clip.will_upload and not clip.upload_again]
        database = self._services.context.database
        with database.read() as tx:
            unused = tx.history.unused_channels() & {clip.channel_id for clip in new}
            channels = [
                channel for channel in tx.accounts.all() if channel.id in unused and channel.signed_in
            ]
        warnings: dict[tuple[Path, str | None], Problem] = {}
        summary = None
        for channel_id, listing in [(channel.id, self._listing(channel)) for channel in channels]:
            if (videos := listing.videos()) is None:
                summary = CHANNEL_NOT_COMPARED()
            elif videos:
                bound = {clip.clip.path for clip in new if clip.channel_id == channel_id}
                with database.read() as tx:
                    found = matches.compare(tx, channel_id, folders, videos)
                warnings |= {
                    (match.clip.path, channel_id): SEEMS_UPLOADED(title=match.video.title)
                    for match in found
                    if match.clip.path in bound and (match.is_sure or Evidence.DURATION in match.evidence)
                }
        warned = [clip.with_problem(warnings.get(clip.destination)) for clip in yielding(planned)]
        return warned, CHANNEL_HAS_CLIPS(count=len(warnings)) if warnings else summary

    def _listing(self, channel: Channel) -> _Listing:
        if channel.id not in self._listings or self._listings[channel.id].is_stale:
            self._listings[channel.id] = _Listing(self._services, channel)
        return self._listings[channel.id]
