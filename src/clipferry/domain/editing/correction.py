"""Brings a video that an earlier try put on the channel in line with what was shown since."""

from datetime import datetime, timedelta
from typing import Any

from clipferry.domain.clips.fields import PLAIN_FIELDS
from clipferry.domain.clips.metadata import Metadata, Privacy
from clipferry.domain.editing.change import PART_FIELDS, Change
from clipferry.domain.problems import Problem, requeue
from clipferry.domain.text.templates import as_template

_EDITABLE = {name for names in PART_FIELDS.values() for name in names}
_TAKEN_AS_SHOWN = {"tags", *(field.name for field in PLAIN_FIELDS)}
_TIME_TO_EDIT = timedelta(minutes=5)


def correction(
    arrived: Metadata, shown: Metadata, now: datetime, *, can_edit: bool
) -> tuple[Change, Problem]:
    """The edit to make, and what to tell the seller. A time that cannot be kept leaves the video private."""
    if not can_edit:
        return Change(), requeue.ARRIVED_EARLIER_DIFFERS(title=arrived.title)
    differing = {name for name, value in shown if value != getattr(arrived, name)}
    asked: dict[str, Any] = {name: getattr(shown, name) for name in differing & _TAKEN_AS_SHOWN}
    asked |= {name: as_template(getattr(shown, name)) for name in differing & {"title", "description"}}
    is_whole = differing <= _EDITABLE
    if differing & {"privacy", "publish_at"}:
        soon = now + _TIME_TO_EDIT
        # YouTube schedules only a video that has never been public.
        was_public = arrived.privacy is Privacy.PUBLIC or (arrived.publish_at and arrived.publish_at <= soon)
        if shown.publish_at and shown.publish_at > soon and not was_public:
            asked |= {"privacy": Privacy.PUBLIC, "publish_at": shown.publish_at}
        else:
            asked["privacy"] = shown.privacy
            is_whole = is_whole and not shown.publish_at
    kind = requeue.ARRIVED_EARLIER if is_whole else requeue.ARRIVED_EARLIER_DIFFERS
    return Change(**asked), kind(title=arrived.title)
