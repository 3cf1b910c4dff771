"""Turns codes, numbers and times into the user's language. By gettext's custom an instance is named `_`."""

from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

from clipferry.domain.branding import OWN_BRAND, Branding, renamed
from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.problems import Problem
from clipferry.domain.problems.catalog import KINDS
from clipferry.domain.queue.forecast import Day, Forecast
from clipferry.domain.queue.overview import Summary
from clipferry.domain.queue.tasks import Status
from clipferry.domain.settings import Settings
from clipferry.domain.text.dates import day_in_words
from clipferry.domain.text.translatable import translatable
from clipferry.i18n.translations import translations

_STATUSES = {
    Status.PENDING: translatable("Waiting"),
    Status.ACTIVE: translatable("Uploading"),
    Status.PAUSED: translatable("Paused"),
    Status.COMPLETED: translatable("Uploaded"),
    Status.FAILED: translatable("Failed"),
    Status.CANCELLED: translatable("Cancelled"),
    Status.NEEDS_REVIEW: translatable("Needs you"),
    Status.AWAITING_APPROVAL: translatable("Awaiting approval"),
}
_VISIBILITIES = {
    Visibility.PUBLIC: translatable("Public"),
    Visibility.SCHEDULED: translatable("Scheduled"),
    Visibility.UNLISTED: translatable("Unlisted"),
    Visibility.PRIVATE: translatable("Private"),
}
_WEEKDAYS = (
    translatable("on Monday"),
    translatable("on Tuesday"),
    translatable("on Wednesday"),
    translatable("on Thursday"),
    translatable("on Friday"),
    translatable("on Saturday"),
    translatable("on Sunday"),
)
_DAYS_SPELT_OUT = 3


class Translator:
    def __init__(self, language: str, zone: ZoneInfo, brand: Branding = OWN_BRAND) -> None:
        self.language = language
        self.zone = zone
        self.brand = brand
        self._translations = translations(language)

    def __call__(self, english: str, /, **values: object) -> str:
        """Translates, then fills in `{names}`. Whole numbers get their commas."""
        name = self.brand.name.replace("{", "{{").replace("}", "}}") if values else self.brand.name
        # For the empty text, gettext answers with the catalogue's header.
        text = renamed(english and self._translations.gettext(english), name)
        shown = {name: f"{value:,}" if type(value) is int else value for name, value in values.items()}
        return text.format_map(shown) if values else text

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        # Thai has one form, which is found by the English singular.
        is_translated = self._translations.gettext(one) != one
        return self(one if count == 1 or is_translated else many, count=count, **values)

    def cause(self, problem: Problem) -> str:
        kind = KINDS.get(problem.code)
        return self(kind.cause, **self._shown(problem)) if kind else problem.code

    def fix(self, problem: Problem) -> str:
        kind = KINDS.get(problem.code)
        return self(kind.fix, **self._shown(problem)) if kind else ""

    def problem(self, problem: Problem) -> str:
        return f"{self.cause(problem)} {self.fix(problem)}".strip()

    def status(self, status: Status) -> str:
        return self(_STATUSES[status])

    def visibility(self, visibility: str) -> str:
        """Takes a privacy too."""
        return self(_VISIBILITIES[Visibility(visibility)])

    def time(self, at: datetime) -> str:
        local = at.astimezone(self.zone)
        return f"{day_in_words(local, self.language)} {local:%H:%M}"

    def size(self, size_bytes: float) -> str:
        for unit, decimals in (("B", 0), ("KB", 0), ("MB", 1), ("GB", 2)):
            if size_bytes < 1000:
                return f"{size_bytes:.{decimals}f} {unit}"
            size_bytes /= 1024
        return f"{size_bytes:.2f} TB"

    def speed(self, bytes_per_second: float) -> str:
        return f"{self.size(bytes_per_second)}/s"

    def duration(self, seconds: float) -> str:
        minutes, seconds = divmod(round(seconds), 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

    def uploaded(self, summary: Summary) -> str:
        """Such as "5 clips uploaded. Public: 3 · Scheduled: 2 · Private: 0"."""
        _ = self
        shown = [seen for seen in Visibility if seen is not Visibility.UNLISTED or summary.uploaded.get(seen)]
        counts = " · ".join(f"{_.visibility(seen)}: {summary.uploaded.get(seen, 0):,}" for seen in shown)
        if summary.held_back:
            counts += " · " + _("Check in YouTube Studio: {count}", count=summary.held_back)
        total = sum(summary.uploaded.values()) + summary.held_back
        return _.plural("{count} clip uploaded.", "{count} clips uploaded.", total) + " " + counts

    def forecast(self, forecast: Forecast) -> str:
        """Such as "240 clips: 100 today, 100 tomorrow from 15:00, done on Sunday"."""
        _, now = self, forecast.made_at
        is_long = len(forecast.days) >= _DAYS_SPELT_OUT
        shown = forecast.days[: 2 if is_long else None]
        parts = [self._share(day, before, now) for before, day in pairwise((None, *shown)) if day]
        if is_long:
            parts.append(_("done {day}", day=self._day(forecast.done_at, now)))
        text = _.plural(
            "{count} clip: {days}", "{count} clips: {days}", forecast.clips, days=", ".join(parts)
        )
        if self._day(forecast.steps_done_at, now) != self._day(forecast.done_at, now):
            later = self._day(forecast.steps_done_at, now)
            text += " · " + _("thumbnails, playlists and captions are done {day}", day=later)
        if forecast.daily_cap:
            text += " · " + _("YouTube lets the channel upload {count} a day", count=forecast.daily_cap)
        for outlasted in forecast.outlasted_sign_ins[:1]:
            text += " · " + _("sign in again before {end_at}", **self._shown(outlasted))
        return text

    def late(self, forecast: Forecast) -> str:
        """Warns of the clips that would miss their publish time. Empty where there are none."""
        if not forecast.late:
            return ""
        _, first = self, forecast.late[0]
        return _.plural(
            "{count} clip would miss its publish time: “{title}”, due {time}. Give it a later time.",
            "{count} clips would miss their publish time, first “{title}”, due {time}. Give them later ones.",
            len(forecast.late),
            title=first.title,
            time=self.time(first.publish_at),
        )

    def _share(self, day: Day, before: Day | None, now: datetime) -> str:
        _, when = self, self._day(day.starts_at, now)
        if day.starts_at <= now:
            return _("{count} {day}", count=day.clips, day=when)
        time = f"{day.starts_at.astimezone(self.zone):%H:%M}"
        if before and self._day(before.starts_at, now) == when:
            return _("{count} more from {time}", count=day.clips, time=time)
        return _("{count} {day} from {time}", count=day.clips, day=when, time=time)

    def _day(self, at: datetime, now: datetime) -> str:
        _, day = self, at.astimezone(self.zone).date()
        ahead = (day - now.astimezone(self.zone).date()).days
        if ahead <= 1:
            return _("tomorrow") if ahead == 1 else _("today")
        if ahead < len(_WEEKDAYS):
            return self(_WEEKDAYS[day.weekday()])
        return _("on {date}", date=day_in_words(day, self.language))

    def _shown(self, problem: Problem) -> dict[str, object]:
        shown: dict[str, object] = dict(problem.values)
        for name, value in problem.values.items():
            if name.endswith("_at"):
                shown[name] = self.time(datetime.fromisoformat(str(value)))
            elif name.endswith("_bytes"):
                shown[name] = self.size(float(value))
        return shown


def translator_for(settings: Settings, brand: Branding = OWN_BRAND) -> Translator:
    return Translator(settings.language, settings.zone, brand)
