"""The project's two daily buckets. A call is charged before it is looked at, so failed calls count."""

from zoneinfo import ZoneInfo

from clipferry.practice.faults import DAILY_UPLOADS_SPENT, UNITS_SPENT
from clipferry.practice.records import QuotaDay, ServerState


def today(state: ServerState) -> QuotaDay:
    day = state.now().astimezone(ZoneInfo("America/Los_Angeles")).date().isoformat()
    return state.quota_days.get(day) or state.quota_days.add(day)


def charge(state: ServerState, uploads: int, units: int) -> None:
    if not uploads and not units:
        return
    day = today(state)
    if uploads and day.uploads + uploads > state.rules.uploads_per_day:
        raise DAILY_UPLOADS_SPENT.refusal()
    if units and day.units + units > state.rules.units_per_day:
        raise UNITS_SPENT.refusal()
    day.uploads += uploads
    day.units += units
    day.save()
