"""Uploads recordings through Clipferry, and withdraws them."""

import logging
from typing import TYPE_CHECKING, NamedTuple

from clipduel.broadcast import storage, youtube_metadata
from clipduel.rules.models import Duel, TakedownOutcome
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import recordings

if TYPE_CHECKING:
    from clipferry.api import Clipferry, Task

_log = logging.getLogger(__name__)
# What a duel's page says for Clipferry's codes. Any other is "upload".
_KINDS = {
    **dict.fromkeys(("quota_spent", "quota_exceeded", "channel_capped"), "quota"),
    **dict.fromkeys(("no_channel", "channel_not_chosen", "no_youtube_channel"), "channel"),
    **dict.fromkeys(("signed_out", "needs_sign_in", "client_dead", "client_missing"), "channel"),
}
_GONE = ("video_gone", "not_on_youtube")


class PublishProgress(NamedTuple):
    task_id: str | None
    """None when the recording must be queued again."""
    url: str | None = None
    problem: str | None = None


class Withdrawal(NamedTuple):
    outcome: TakedownOutcome | None = None
    """None while YouTube has yet to answer."""
    problem: str | None = None


class Publisher:
    """Opens Clipferry at the first recording, and keeps it uploading until the site closes."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._ferry: Clipferry | None = None

    def resume(self) -> None:
        """Starts the practice channel after a restart, so that its published addresses answer."""
        with self._site.database.read() as link:
            published = lookups.find_row(link, recordings, state="published")
        if not (published and self._is_practice()):
            return
        from clipferry.api import ClipferryError

        try:
            self._open().task(published.task_id)
        except ClipferryError as error:
            _log.warning("The practice channel does not answer: %s", error)

    def advance(self, duel: Duel, task_id: str | None) -> PublishProgress:
        """Takes one step towards publication.

        The video is uploaded as private and opened afterwards, so an upload that outruns a take-down shows
        nothing. Clipferry knows a video by its content, so queueing it again gives the same task.
        """
        from clipferry.api import ClipferryError

        privacy = self._site.settings.recording_privacy
        try:
            ferry = self._open()
            task = ferry.task(task_id) if task_id else None
            if task is None or task.status == "cancelled":
                [task] = ferry.queue(
                    storage.recording_path(self._site, duel.id),
                    title=youtube_metadata.title(duel),
                    description=youtube_metadata.description(duel),
                    privacy="private",
                )
            task_id = task.id
            if task.status == "completed":
                task = ferry.set_privacy(task.id, privacy)
        except ClipferryError as error:
            _log.warning("Duel %s is not published yet: %s", duel.id, error)
            if task_id and error.code == "forced_private":
                # YouTube locks the videos of an unaudited Cloud project, so asking again wastes quota.
                return PublishProgress(task_id, ferry.task(task_id).video_url)
            kept = None if error.code == "unknown_task" else task_id
            return PublishProgress(kept, problem=_KINDS.get(error.code, "upload"))
        kind = _kind_of_problem(task)
        if task.status == "completed" and task.privacy == privacy:
            return PublishProgress(task.id, task.video_url)
        if task.status == "completed":
            return PublishProgress(task.id, problem=kind or "upload")
        if task.status in ("failed", "cancelled"):
            _log.warning("Duel %s is not published yet: %s", duel.id, [one.message for one in task.problems])
            return PublishProgress(None, problem=kind or "upload")
        return PublishProgress(task.id, problem=kind)

    def withdraw(self, duel: Duel, task_id: str) -> Withdrawal:
        """Cancels the upload, or makes the video private if it has arrived."""
        from clipferry.api import ClipferryError

        try:
            ferry = self._open()
            task = ferry.cancel(task_id)
            if task.status != "completed":
                is_stopped = task.status in ("cancelled", "failed") and not task.may_have_arrived
                return Withdrawal("cancelled" if is_stopped else None)
            if task.video_url is None:
                return Withdrawal("withheld")
            task = ferry.set_privacy(task_id, "private")
        except ClipferryError as error:
            if error.code in _GONE:
                return Withdrawal("withheld")
            _log.warning("Duel %s is not withdrawn yet: %s", duel.id, error)
            return Withdrawal(problem=_KINDS.get(error.code, "upload"))
        if task.privacy == "private":
            return Withdrawal("made_private")
        return Withdrawal(problem=_kind_of_problem(task) or "upload")

    def _is_practice(self) -> bool:
        return self._site.is_demo or self._site.settings.practice_channel

    def _open(self) -> "Clipferry":
        from clipferry.api import Clipferry

        if self._ferry is None:
            ferry = Clipferry(self._site.home / "clipferry", practice=self._is_practice())
            self._ferry = self._site.resources.enter_context(ferry)
        self._ferry.start()
        return self._ferry


def _kind_of_problem(task: "Task") -> str | None:
    return next((_KINDS[one.code] for one in task.problems if one.code in _KINDS), None)
