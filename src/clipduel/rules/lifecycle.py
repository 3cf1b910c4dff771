"""A duel's state machine, and the times at which it starts, clashes and ends."""

from collections.abc import Iterable

from clipduel.rules import validate
from clipduel.rules.models import Duel, Person, State
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import DAY, MINUTE, Settings

_NEXT: dict[State, tuple[State, ...]] = {
    "pending": ("accepted", "cancelled"),
    "accepted": ("live", "cancelled"),
    "live": ("completed",),
    "completed": (),
    "cancelled": (),
}
WAITING: tuple[State, ...] = ("pending", "accepted")
WATCHABLE: tuple[State, ...] = ("live", "completed")


def check_transition(state: State, to: State) -> None:
    if to not in _NEXT[state]:
        raise Refusal("wrong_state", state=state)


def check_state(duel: Duel, *states: State) -> None:
    if duel.state not in states:
        raise Refusal("wrong_state", state=duel.state)


def sides(duel: Duel) -> list[Person]:
    return [duel.creator, duel.opponent] if duel.opponent else [duel.creator]


def side_of(duel: Duel, person_id: int) -> str | None:
    if duel.creator.id == person_id:
        return "creator"
    return "opponent" if duel.opponent and duel.opponent.id == person_id else None


def own_side(duel: Duel, person: Person) -> str:
    side = side_of(duel, person.id)
    if side is None:
        raise Refusal("not_a_side")
    return side


def checked_schedule(scheduled_at: object, now: float, settings: Settings) -> float | None:
    if scheduled_at is None:
        return None
    at = validate.timestamp("scheduled_at", scheduled_at)
    # Forms give whole minutes, and this minute is not yet past.
    if not now - MINUTE < at <= now + settings.schedule_ahead_seconds:
        raise Refusal("bad_time", days=round(settings.schedule_ahead_seconds / DAY))
    return at


def removal_time(scheduled_at: float | None, created_at: float, settings: Settings) -> float:
    return (scheduled_at or created_at) + settings.removal_seconds


def expected_start(started_at: float | None, scheduled_at: float | None, now: float) -> float:
    """When a duel started or will start. One that is unscheduled or late may start at any moment."""
    return started_at or max(scheduled_at or now, now)


def clashes(at: float, others: Iterable[float], settings: Settings) -> bool:
    return any(abs(at - other) < settings.clash_seconds for other in others)


def automatic_end(started_at: float, heartbeats: Iterable[float], settings: Settings) -> tuple[float, str]:
    """When a live duel ends unless more heartbeats come, and why."""
    silence = min(heartbeats) + settings.silence_seconds + settings.grace_seconds
    return min((started_at + settings.duel_seconds, "time"), (silence, "silence"))
