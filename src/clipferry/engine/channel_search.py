"""Looks on the channel for a clip that may have arrived without our knowing."""

from collections.abc import Callable
from datetime import datetime, timedelta

from clipferry.domain.problems import Refusal, accounts
from clipferry.domain.queue.tasks import Status
from clipferry.domain.queue.upload_match import Certainty, UploadMatch, Video, match_upload, resembles
from clipferry.engine.context import Context
from clipferry.store.database import Database
from clipferry.store.repositories.state import RESTORED_KEY, UNRECORDED_KEY
from clipferry.store.repositories.superseded import superseded_twins
from clipferry.store.repositories.tasks import Task
from clipferry.store.repositories.unsent import Unsent
from clipferry.youtube.api import YouTubeApi
from clipferry.youtube.remedies import Remedy, YouTubeError

_CLOCK_DOUBT = timedelta(hours=1)


def after_lost_session(task: Task, api: YouTubeApi, database: Database) -> UploadMatch:
    videos = _unrecorded(task, api, database, task.session_opened_at)
    return _sight(task, videos, task.session_opened_at, database, lambda twin: twin.final_sent)


def before_sending(task: Task, api: YouTubeApi, context: Context) -> UploadMatch:
    """Looks for a clip that was sent before a restore, or by a copy of this data folder."""
    sighting = _after_restore(task, api, context)
    return _sent_by_copy(task, api, context) if sighting.certainty is Certainty.NOTHING else sighting


def _sent_by_copy(task: Task, api: YouTubeApi, context: Context) -> UploadMatch:
    database, copy_check = context.database, context.coordinator.copy_check
    # A copy has the same session, and one session makes one video.
    if not copy_check or task.reviewed or task.session:
        return UploadMatch(Certainty.NOTHING)
    try:
        suspects = copy_check.suspects(
            task, database, lambda at: _unrecorded(task, api, database, _earliest(at, task, api, context))
        )
    except YouTubeError as error:
        # No copy is known of, so a channel that cannot be read today does not stop its uploads.
        if error.remedy not in (Remedy.PARK_UNITS, Remedy.GIVE_UP):
            raise
        suspects = []
    if not (videos := api.videos(suspects)):
        return UploadMatch(Certainty.NOTHING)
    with database.read() as tx:
        foreign = [v for v in videos if not tx.using(Unsent).may_have_made(task, is_whole=v.is_processed)]
    queued_at = _earliest(task.created_at.replace(microsecond=0), task, api, context)
    return _sight(task, foreign, queued_at, database, lambda twin: not twin.reviewed)


def _earliest(at: datetime, task: Task, api: YouTubeApi, context: Context) -> datetime:
    """What a time that we stored may have been by YouTube's clock, since ours may be fast."""
    context.youtube_time(task.channel_id, api.wire)
    return min(at, at + context.server_clock.offset)


def _after_restore(task: Task, api: YouTubeApi, context: Context) -> UploadMatch:
    """The channel is read once for each restore, and what it had is kept for every later clip."""
    database, key = context.database, UNRECORDED_KEY + task.channel_id
    with database.read() as tx:
        restored, kept = tx.state.get(RESTORED_KEY), tx.state.get(key)
    if not restored or task.reviewed:
        return UploadMatch(Certainty.NOTHING)

    if kept is None:
        since = datetime.fromisoformat(restored["since"]) - _CLOCK_DOUBT if restored["since"] else None
        since = since and _earliest(since, task, api, context)
        found = _unrecorded(task, api, database, since)
        kept = [v.model_dump(mode="json") for v in found if not (since and v.made_at and v.made_at < since)]
        with database.write() as tx:
            tx.state.put(key, kept)
    with database.read() as tx:
        recorded = tx.history.recorded(video["id"] for video in kept)
    unexplained = (Video.model_validate(video) for video in kept if video["id"] not in recorded)
    alike = api.videos([video.id for video in unexplained if resembles(task.metadata, video)])
    sighting = _sight(task, alike, None, database, lambda twin: not twin.reviewed)
    # A clip that was queued after the restore may have been given another clip's number, and so its title.
    is_trusted = task.serial <= restored["last_serial"] and sighting.certainty is not Certainty.NOTHING
    return sighting if is_trusted or not alike else UploadMatch(Certainty.DOUBTFUL, sighting.video_id)


def _unrecorded(task: Task, api: YouTubeApi, database: Database, since: datetime | None) -> list[Video]:
    with database.read() as tx:
        channel = tx.accounts.get(task.channel_id)
    if channel is None:
        raise Refusal(accounts.SIGNED_OUT())
    newest = api.uploads_since(channel, since)
    with database.read() as tx:
        recorded = tx.history.recorded(newest)
    return api.videos([video_id for video_id in dict.fromkeys(newest) if video_id not in recorded])


def _sight(
    task: Task,
    videos: list[Video],
    since: datetime | None,
    database: Database,
    may_be_there: Callable[[Task], bool],
) -> UploadMatch:
    # In one transaction, so that a twin that has just finished is seen either as a twin or in the history.
    with database.read() as tx:
        recorded = tx.history.recorded(video.id for video in videos)
        twins = [*tx.tasks.twins_of(task), *superseded_twins(tx, task)] if videos else []
    # A completed twin is one that a person saw on the channel, without saying which video it is.
    has_twin = any(twin.status is Status.COMPLETED or may_be_there(twin) for twin in twins)
    return match_upload(
        task.metadata, (video for video in videos if video.id not in recorded), since, has_twin=has_twin
    )
