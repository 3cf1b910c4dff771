"""Looks on the channel for a clip that may have arrived without our knowing."""

from collections.abc import Callable
from datetime import datetime, timedelta

from clipferry.domain.problems import Refusal, accounts
from clipferry.domain.queue.tasks import Status
from clipferry.domain.queue.upload_match import Certainty, UploadMatch, Video, match_upload, resembles
from clipferry.engine.context import Context
from clipferry.engine.platform import ChannelClient, PlatformError, Remedy
from clipferry.store.database import Database
from clipferry.store.repositories.state import RESTORED_KEY, UNRECORDED_KEY
from clipferry.store.repositories.superseded import superseded_twins
from clipferry.store.repositories.tasks import Task
from clipferry.store.repositories.unsent import Unsent

_CLOCK_DOUBT = timedelta(hours=1)


def after_lost_session(task: Task, client: ChannelClient, database: Database) -> UploadMatch:
    videos = _unrecorded(task, client, database, task.session_opened_at)
    return _match(task, videos, task.session_opened_at, database, lambda twin: twin.final_sent)


def before_sending(task: Task, client: ChannelClient, context: Context) -> UploadMatch:
    """Looks for a clip that was sent before a restore, or by a copy of this data folder."""
    match = _after_restore(task, client, context)
    return _sent_by_copy(task, client, context) if match.certainty is Certainty.NOTHING else match


def _sent_by_copy(task: Task, client: ChannelClient, context: Context) -> UploadMatch:
    database, copy_check = context.database, context.coordinator.copy_check
    # A copy has the same session, and one session makes one video.
    if not copy_check or task.reviewed or task.session:
        return UploadMatch(Certainty.NOTHING)
    try:
        suspects = copy_check.suspects(
            task, database, lambda at: _unrecorded(task, client, database, _earliest(at, client, context))
        )
    except PlatformError as error:
        # No copy is known of, so a channel that cannot be read today does not stop its uploads.
        if error.remedy not in (Remedy.PARK_UNITS, Remedy.GIVE_UP):
            raise
        suspects = []
    if not (videos := client.videos(suspects)):
        return UploadMatch(Certainty.NOTHING)
    with database.read() as tx:
        foreign = [v for v in videos if not tx.using(Unsent).may_have_made(task, is_whole=v.is_processed)]
    queued_at = _earliest(task.created_at.replace(microsecond=0), client, context)
    return _match(task, foreign, queued_at, database, lambda twin: not twin.reviewed)


def _earliest(at: datetime, client: ChannelClient, context: Context) -> datetime:
    """What a time that we stored may have been by the server's clock, since ours may be fast."""
    client.server_time()
    return min(at, at + context.server_clock.offset)


def _after_restore(task: Task, client: ChannelClient, context: Context) -> UploadMatch:
    """The channel is read once for each restore, and what it had is kept for every later clip."""
    database, key = context.database, UNRECORDED_KEY + task.channel_id
    with database.read() as tx:
        restored, kept = tx.state.get(RESTORED_KEY), tx.state.get(key)
    if not restored or task.reviewed:
        return UploadMatch(Certainty.NOTHING)

    if kept is None:
        since = datetime.fromisoformat(restored["since"]) - _CLOCK_DOUBT if restored["since"] else None
        since = since and _earliest(since, client, context)
        found = _unrecorded(task, client, database, since)
        kept = [v.model_dump(mode="json") for v in found if not (since and v.made_at and v.made_at < since)]
        with database.write() as tx:
            tx.state.put(key, kept)
    with database.read() as tx:
        recorded = tx.history.recorded(video["id"] for video in kept)
    unexplained = (Video.model_validate(video) for video in kept if video["id"] not in recorded)
    alike = client.videos([video.id for video in unexplained if resembles(task.metadata, video)])
    match = _match(task, alike, None, database, lambda twin: not twin.reviewed)
    # A clip that was queued after the restore may have been given another clip's number, and so its title.
    is_trusted = task.serial <= restored["last_serial"] and match.certainty is not Certainty.NOTHING
    return match if is_trusted or not alike else UploadMatch(Certainty.DOUBTFUL, match.video_id)


def _unrecorded(task: Task, client: ChannelClient, database: Database, since: datetime | None) -> list[Video]:
    with database.read() as tx:
        channel = tx.accounts.get(task.channel_id)
    if channel is None:
        raise Refusal(accounts.SIGNED_OUT())
    newest = client.uploads_since(channel, since)
    with database.read() as tx:
        recorded = tx.history.recorded(newest)
    return client.videos([video_id for video_id in dict.fromkeys(newest) if video_id not in recorded])


def _match(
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
