"""The footer's two answers: until when the computer must stay on, and when the clips go public."""

from datetime import datetime, timedelta
from typing import NamedTuple

from clipferry.domain.queue.forecast import Forecast
from clipferry.gui.common.days import short_time, time_span
from clipferry.i18n.translator import Translator

_ROUNDED_TO = timedelta(minutes=5)


class GoingPublic(NamedTuple):
    at_once: int = 0
    scheduled: int = 0
    hidden: int = 0
    span: tuple[datetime, datetime] | None = None


def uploading_ends(forecast: Forecast, _: Translator) -> str:
    """The forecast counts waits but not the sending, so it never promises a minute."""
    now = forecast.made_at
    if forecast.steps_done_at <= now:
        return _("Uploads right away. Keep the computer on until the Queue is done.")

    def about(at: datetime) -> str:
        at += _ROUNDED_TO - timedelta(seconds=at.timestamp()) % _ROUNDED_TO
        local = at.astimezone(_.zone)
        if local.date() == now.astimezone(_.zone).date():
            return _("{time} today", time=f"{local:%H:%M}")
        return short_time(at, now, _)

    text = _("Uploading ends about {time}. Keep the computer on.", time=about(forecast.done_at))
    takes_days = len(forecast.days) > 1 or forecast.steps_done_at > forecast.done_at
    return f"{text} ({_.forecast(forecast)})" if takes_days else text


def going_public(clips: GoingPublic, now: datetime, _: Translator) -> str:
    if not (clips.at_once or clips.scheduled):
        return _("None of them goes public.")
    parts = []
    if clips.span:
        parts.append(_("Public {span}, even with the computer off", span=time_span(*clips.span, now, _)))
    if clips.at_once:
        parts.append(_("Public as soon as uploaded: {count}", count=clips.at_once))
    if clips.hidden:
        parts.append(_("Not public: {count}", count=clips.hidden))
    return " · ".join(parts)
