"""A channel's steps run one at a time, so a playlist is made once however many clips want it."""

from datetime import timedelta

from clipferry.domain.clips.metadata import Metadata, Privacy
from clipferry.domain.clips.playlist_privacy import final_privacy, privacy_mismatch
from clipferry.domain.clips.product import Playlist
from clipferry.domain.editing.change import fold_name, playlist_key
from clipferry.domain.problems import Problem, steps
from clipferry.domain.queue.gate import Wait, new_playlists_scope
from clipferry.domain.queue.tasks import StepStatus
from clipferry.engine.platform import Remedy
from clipferry.engine.steps.outcome import DONE, DROPPED, StepOutcome, failed
from clipferry.store.repositories.episodes import Episodes
from clipferry.store.repositories.playlist_privacy import PlaylistPrivacy
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.steps.step import Step

_TIME_TO_APPEAR = timedelta(minutes=5)
_TOMORROW = timedelta(hours=24)
_POSITION_REFUSED = ("manualSortRequired", "invalidPlaylistItemPosition")


def add_to_playlist(step: Step) -> StepOutcome:
    if not (playlist := step.task.extras.playlist):
        return DROPPED
    if (outcome := join(step, playlist)) != DONE:
        return outcome
    return StepOutcome(StepStatus.DONE, privacy_warning(step, playlist, step.task.metadata))


def privacy_warning(step: Step, playlist: Playlist, metadata: Metadata) -> Problem | None:
    """Asks YouTube before it warns, since the seller may have mended the playlist in YouTube Studio."""

    def stored() -> Privacy | None:
        with step.context.database.read() as tx:
            return tx.using(PlaylistPrivacy).of_channel(step.job.channel_id).get(playlist_key(playlist))

    if stored() is not final_privacy(metadata):
        _look_up(step, playlist)
    return privacy_mismatch(metadata, playlist, stored())


def items_in(step: Step, playlist: Playlist) -> list[str]:
    """The clip's places in it. None where there is no such playlist."""
    if (playlist_id := _find(step, playlist)) is None:
        return []
    try:
        return step.api.playlist_items(playlist_id, step.video_id)
    except YouTubeError as error:
        if error.reason != "playlistNotFound":
            raise
        return []


def join(step: Step, playlist: Playlist) -> StepOutcome:
    playlist_id = _find(step, playlist)
    if playlist_id is None:
        if not playlist.name or not playlist.create_if_missing:
            return failed(steps.PLAYLIST_MISSING(playlist=str(playlist)))
        with step.context.database.read() as tx:
            hold = tx.holds.all().get(new_playlists_scope(step.job.channel_id))
        if hold and hold.until and hold.until > tx.now:
            return StepOutcome(StepStatus.PENDING, hold.problem, hold.until)
        privacy = final_privacy(step.task.metadata)
        try:
            playlist_id = step.api.create_playlist(playlist.name, privacy)
        except YouTubeError as error:
            if error.status == 429 and error.remedy is Remedy.RETRY:
                return _tomorrow(step)
            raise
        _remember(step, playlist, playlist_id, privacy)

    try:
        if not (step.job.write_sent and step.api.playlist_items(playlist_id, step.video_id)):
            _insert_in_order(step, playlist_id)
    except YouTubeError as error:
        if error.reason == "playlistNotFound":
            # A new playlist takes a moment to appear. An older one has been deleted.
            with step.context.database.write() as tx:
                tx.accounts.forget_playlists(fetched_before=tx.now - _TIME_TO_APPEAR, playlist_id=playlist_id)
        raise
    return DONE


def _insert_in_order(step: Step, playlist_id: str) -> None:
    """Before the product's later episodes, which may have finished uploading first."""
    with step.context.database.read() as tx:
        later = tx.using(Episodes).later_videos(step.task)
    position = step.api.first_position(playlist_id, later) if later else None
    try:
        step.api.add_to_playlist(playlist_id, step.video_id, position)
    except YouTubeError as error:
        if position is None or error.reason not in _POSITION_REFUSED:
            raise
        step.api.add_to_playlist(playlist_id, step.video_id)


def _find(step: Step, playlist: Playlist) -> str | None:
    with step.context.database.read() as tx:
        if known := tx.accounts.playlist_id(step.job.channel_id, playlist_key(playlist)):
            return known
    return _look_up(step, playlist)


def _look_up(step: Step, playlist: Playlist) -> str | None:
    listed = step.api.playlists()
    named = (found for found, (title, _) in listed.items() if fold_name(title) == fold_name(playlist.name))
    found = playlist.id if playlist.id in listed else next(named, None)
    if found:
        _remember(step, playlist, found, listed[found][1])
    return found


def _tomorrow(step: Step) -> StepOutcome:
    """Only clips that need a new playlist wait; those for one that exists go on."""
    until = step.context.clock() + _TOMORROW
    problem = steps.PLAYLISTS_PAUSED(until_at=until)
    with step.context.database.write() as tx:
        tx.holds.put(new_playlists_scope(step.job.channel_id), Wait(problem, until))
    return StepOutcome(StepStatus.PENDING, problem, until)


def _remember(step: Step, playlist: Playlist, playlist_id: str, privacy: Privacy) -> None:
    with step.context.database.write() as tx:
        tx.accounts.save_playlist(step.job.channel_id, playlist_key(playlist), playlist_id)
        tx.using(PlaylistPrivacy).save(step.job.channel_id, playlist_key(playlist), privacy)
