"""Puts a reading into words."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from clipferry.domain.queue.overview import Activity
from clipferry.domain.queue.quota import Quota
from clipferry.domain.queue.tasks import NEEDS_PERSON, Status
from clipferry.domain.text.translatable import translatable
from clipferry.features.dashboard import model
from clipferry.features.dashboard.model import WorkerState
from clipferry.gui.common.display_values import Tone
from clipferry.gui.screens.dashboard.display_values import (
    ActivityLine,
    Count,
    DashboardValues,
    Gauge,
    Graph,
    WorkerLine,
)
from clipferry.gui.screens.dashboard.snapshot import DashboardSnapshot
from clipferry.gui.screens.queue.text import history
from clipferry.i18n.translator import Translator

_LOOKS = {
    Status.PENDING: ("timer-sand", Tone.PLAIN),
    Status.ACTIVE: ("cloud-upload-outline", Tone.INFO),
    Status.COMPLETED: ("check-circle-outline", Tone.GOOD),
    Status.NEEDS_REVIEW: ("alert-circle-outline", Tone.ERROR),
    Status.PAUSED: ("pause-circle-outline", Tone.WARNING),
    Status.CANCELLED: ("close-circle-outline", Tone.PLAIN),
    Status.AWAITING_APPROVAL: ("account-clock-outline", Tone.WARNING),
}
_EVENT_LOOKS = {status.value: look for status, look in _LOOKS.items()} | {
    "started": _LOOKS[Status.ACTIVE],
    "failed": _LOOKS[Status.NEEDS_REVIEW],
    "waiting": ("timer-sand", Tone.WARNING),
    "queued": ("playlist-plus", Tone.PLAIN),
    "resumed": ("play-circle-outline", Tone.PLAIN),
}
_STATES = {
    WorkerState.IDLE: (translatable("Idle"), "sleep", Tone.PLAIN),
    WorkerState.BUSY: (translatable("Busy"), "arrow-up-bold", Tone.INFO),
    WorkerState.RECOVERING: (translatable("Recovering"), "autorenew", Tone.WARNING),
    WorkerState.STOPPED: (translatable("Stopped"), "stop", Tone.PLAIN),
}
_WITHOUT_A_CLIP = {
    WorkerState.IDLE: translatable("Ready for the next clip"),
    WorkerState.RECOVERING: translatable("Resting until YouTube takes clips smoothly again"),
    WorkerState.STOPPED: translatable("Takes no clips for now"),
}
_UNKNOWN = "–"
_NEARLY_FULL, _NEARLY_SPENT, _LOW_DISK_BYTES = 0.9, 0.1, 1024**3
_STEPS_A_MINUTE = 60 // model.STEP_SECONDS
_SPANS = (1, 2, model.STEPS // _STEPS_A_MINUTE)
_ROUND_SPEEDS = [step * 1024**power for power in (1, 2, 3) for step in (2, 4, 10, 20, 40, 100, 200, 400, 800)]


def board_of(
    reading: DashboardSnapshot, _: Translator, now: datetime, *, in_team: bool = False
) -> DashboardValues:
    tally, pulse, forecast = reading.tally, reading.pulse, reading.forecast
    uploaded = tally.counts.get(Status.COMPLETED, 0)
    tried = uploaded + sum(tally.counts.get(status, 0) for status in NEEDS_PERSON)
    # There is room for six tiles.
    left_out = Status.CANCELLED if in_team else Status.AWAITING_APPROVAL
    # Rounded down, so that 100% means every clip.
    rate = f"{uploaded * 1000 // tried / 10:g}%" if tried else _UNKNOWN
    results = _("{done} arrived, {failed} did not", done=uploaded, failed=tried - uploaded)
    today = _("Uploaded today: {count}", count=tally.uploaded_today)
    return DashboardValues(
        counts=tuple(count for count in _counts(tally.counts, _) if count.key != left_out),
        graph=graph_of(pulse, _),
        success=Gauge(_("Success rate"), rate, uploaded / max(1, tried), Tone.GOOD if tried else Tone.PLAIN),
        success_remarks=(results if tried else _("No results yet"), today),
        quota=tuple(_quota(reading.quota, _)),
        refill=_("Full again {time}", time=_.time(reading.quota.resets_at)),
        forecast=_.forecast(forecast) if forecast and forecast.clips else "",
        workers=tuple(_worker(worker, _) for worker in pulse.workers),
        machine=tuple(machine_gauges(pulse.machine, _)),
        moments=tuple(_moment(activity, _, now) for activity in tally.recent_events),
    )


def graph_of(pulse: model.LiveStatus, _: Translator) -> Graph:
    """It spans the fewest minutes that hold all that moved, so that a young curve is not a sliver."""
    peak, moving = max(pulse.speeds), [speed for speed in pulse.speeds if speed]
    minutes = next(span for span in _SPANS if not any(pulse.speeds[: -span * _STEPS_A_MINUTE]))
    top = next((speed for speed in _ROUND_SPEEDS if speed >= peak), peak)
    now = _.speed(pulse.speed_bps)
    remark = _("Nothing was sent in the last {minutes} minutes", minutes=_SPANS[-1])
    if moving:
        average = _.speed(sum(moving) / len(moving))
        remark = _("Average {average} · Fastest {fastest}", average=average, fastest=_.speed(peak))
    elif pulse.is_sending:
        remark = ""
    return Graph(
        now=now,
        remark=remark,
        heights=tuple(speed / top for speed in pulse.speeds[-minutes * _STEPS_A_MINUTE :]),
        levels=("0", _.speed(top / 2), _.speed(top)) if moving else ("0", "", ""),
        times=(_.plural("{count} minute ago", "{count} minutes ago", minutes), _("Right now")),
        spoken=f"{_('Right now')}: {now}. {remark}",
    )


def machine_gauges(machine: model.SystemLoad | None, _: Translator) -> Iterator[Gauge]:
    cpu, memory, disk = _("CPU"), _("Memory"), _("Disk")
    if machine is None:
        yield from (Gauge(name, _UNKNOWN, 0) for name in (cpu, memory, disk))
        return
    percent = machine.cpu_percent
    yield Gauge(cpu, _UNKNOWN if percent is None else f"{percent:.0f}%", (percent or 0) / 100)
    share = machine.memory_used / max(1, machine.memory_total)
    used = _("{sent} of {total}", sent=_.size(machine.memory_used), total=_.size(machine.memory_total))
    yield Gauge(memory, used, share, Tone.WARNING if share > _NEARLY_FULL else Tone.INFO)
    share, free = 1 - machine.disk_free / max(1, machine.disk_total), _.size(machine.disk_free)
    if machine.disk_free < _LOW_DISK_BYTES:
        yield Gauge(disk, _("Only {size} free", size=free), share, Tone.ERROR)
    else:
        yield Gauge(disk, _("{size} free", size=free), share)


def _counts(counts: Mapping[Status, int], _: Translator) -> Iterator[Count]:
    for status, (icon, tone) in _LOOKS.items():
        number = sum(counts.get(each, 0) for each in (NEEDS_PERSON if status in NEEDS_PERSON else [status]))
        yield Count(status.value, _.status(status), f"{number:,}", icon, tone if number else Tone.PLAIN)


def _quota(quota: Quota, _: Translator) -> Iterator[Gauge]:
    for name, left, limit in (
        (_("Clips"), quota.uploads_left, quota.uploads_limit),
        (_("Units for extras"), quota.units_left, quota.units_limit),
    ):
        share = left / max(1, limit)
        text = _("{sent} of {total}", sent=left, total=limit)
        yield Gauge(name, text, share, Tone.WARNING if share <= _NEARLY_SPENT else Tone.INFO)


def _worker(worker: model.WorkerView, _: Translator) -> WorkerLine:
    (english, icon, tone), clip, record = _STATES[worker.state], worker.sending, worker.record
    share = clip.bytes_sent / max(1, clip.size) if clip else None
    if clip:
        doing = clip.title
    else:
        doing = _.cause(worker.problem) if worker.problem else _(_WITHOUT_A_CLIP[worker.state])
    speed = "" if share is None else f"{int(share * 100)}%"
    if clip and clip.speed_bps:
        speed += f" · {_.speed(clip.speed_bps)}"
    done = [_.plural("{count} clip", "{count} clips", record.uploaded), _.size(record.bytes_moved)]
    if record.failed:
        done.append(_("{count} failed", count=record.failed))
    totals = " · ".join(done) if record.bytes_moved or record.uploaded or record.failed else ""
    said = (_("Uploader {number}", number=worker.number), _(english), doing, speed, totals)
    spoken = ", ".join(filter(None, said))
    return WorkerLine(worker.number, _(english), icon, tone, doing, share, speed, totals, spoken)


def _moment(activity: model.ActivityEvent, _: Translator, now: datetime) -> ActivityLine:
    ((time, what),) = history([Activity(at=activity.at, event=activity.event)], _)
    local = activity.at.astimezone(_.zone)
    if local.date() == now.astimezone(_.zone).date():
        time = f"{local:%H:%M}"
    is_one = activity.clips == 1
    subject = activity.title if is_one else _.plural("{count} clip", "{count} clips", activity.clips)
    if activity.problem:
        subject = f"{_.cause(activity.problem)} · {subject}"
    icon, tone = _EVENT_LOOKS.get(activity.event, ("information-outline", Tone.PLAIN))
    return ActivityLine(time, what, subject, icon, tone)
