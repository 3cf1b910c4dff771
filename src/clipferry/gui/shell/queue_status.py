"""How the queue stands, in a line for the tray, and the few moments that are worth a notification."""

from collections import Counter
from typing import NamedTuple

from clipferry.app.application import Application
from clipferry.domain.problems import Level, Problem
from clipferry.domain.queue.tasks import NEEDS_PERSON, UNDER_WAY, Status
from clipferry.i18n.translator import Translator


class QueueStatus(NamedTuple):
    under_way: int = 0
    sending: int = 0
    paused: int = 0
    stuck: int = 0
    awaiting: int = 0
    uploaded: int = 0
    """Ever."""
    obstacle: Problem | None = None
    """What holds the queue until a person mends it."""

    @classmethod
    def of(cls, app: Application) -> "QueueStatus":
        counts = Counter(app.queries.counts())
        waits = (app.orchestrator.status.halted_by, *app.queries.outlook().waits)
        return cls(
            under_way=sum(counts[status] for status in UNDER_WAY),
            sending=counts[Status.ACTIVE],
            paused=counts[Status.PAUSED],
            stuck=sum(counts[status] for status in NEEDS_PERSON),
            awaiting=counts[Status.AWAITING_APPROVAL],
            uploaded=counts[Status.COMPLETED],
            obstacle=next((wait for wait in waits if wait and wait.level is Level.ERROR), None),
        )

    @property
    def needs_person(self) -> bool:
        return bool(self.stuck or self.obstacle)

    def in_words(self, _: Translator) -> str:
        counts = (
            (_.status(Status.ACTIVE), self.sending),
            (_.status(Status.PENDING), self.under_way - self.sending),
            (_.status(Status.PAUSED), self.paused),
            (_.status(Status.AWAITING_APPROVAL), self.awaiting),
            (_("Needs you"), self.stuck),
        )
        parts = [f"{name}: {count:,}" for name, count in counts if count]
        if self.obstacle and not self.stuck:
            parts.append(_("Needs you"))
        return " · ".join(parts) or _("Nothing to upload")


class Alert(NamedTuple):
    title: str
    text: str
    is_trouble: bool = False
    is_about_stuck_clips: bool = False


class Notifier:
    """Speaks once when a stretch of uploading ends, and once when it first needs a person."""

    def __init__(self) -> None:
        self._before: QueueStatus | None = None
        self._uploaded_before = 0
        self._has_called = False

    def hear(self, now: QueueStatus, _: Translator) -> Alert | None:
        if self._before is None:
            self._before, self._uploaded_before = QueueStatus(stuck=now.stuck), now.uploaded
        before, self._before = self._before, now
        # Finished clips may have been deleted.
        self._uploaded_before -= max(0, before.uploaded - now.uploaded)
        if not now.stuck or (now.under_way and not before.under_way):
            self._has_called = False
        if now.obstacle and not before.obstacle:
            return Alert(_("Clipferry needs you"), _.problem(now.obstacle), is_trouble=True)
        uploaded = now.uploaded - self._uploaded_before
        has_moved = before.under_way or now.uploaded > before.uploaded
        has_ended = uploaded > 0 and has_moved and not now.under_way and now.paused <= before.paused
        if has_ended and _were_some_withdrawn(before, now):
            self._uploaded_before = now.uploaded
        elif has_ended:
            self._uploaded_before = now.uploaded
            text = _.plural("{count} clip uploaded.", "{count} clips uploaded.", uploaded)
            if now.stuck:
                return self._call(_("Uploads are done"), f"{text} {_stuck(now, _)}")
            return Alert(_("Uploads are done"), text)
        if now.stuck > before.stuck and not self._has_called:
            return self._call(_("Clipferry needs you"), _stuck(now, _))
        return None

    def _call(self, title: str, text: str) -> Alert:
        self._has_called = True
        return Alert(title, text, is_trouble=True, is_about_stuck_clips=True)


def _were_some_withdrawn(before: QueueStatus, now: QueueStatus) -> bool:
    """Whether more clips left the line than arrived or got stuck: those were cancelled or deleted."""
    ran_their_course = max(0, now.uploaded - before.uploaded) + max(0, now.stuck - before.stuck)
    return before.under_way - now.under_way > ran_their_course


def _stuck(standing: QueueStatus, _: Translator) -> str:
    return _.plural(
        "{count} clip cannot go on without you.", "{count} clips cannot go on without you.", standing.stuck
    )
