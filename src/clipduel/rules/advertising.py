"""Which advertisement a viewer is shown."""

from collections.abc import Iterable

from clipduel.rules.models import Advertisement, Duel, Person


def can_charge(advertisement: Advertisement, cents: int, now: float) -> bool:
    is_running = not advertisement.is_paused and advertisement.starts_at <= now < advertisement.ends_at
    return is_running and advertisement.spent_cents + cents <= advertisement.budget_cents


def status(advertisement: Advertisement, view_cents: int, now: float) -> str:
    """ended, spent, paused, scheduled or running."""
    if advertisement.ends_at <= now:
        return "ended"
    if advertisement.spent_cents + view_cents > advertisement.budget_cents:
        return "spent"
    if advertisement.is_paused:
        return "paused"
    return "scheduled" if now < advertisement.starts_at else "running"


def targets(advertisement: Advertisement, duel: Duel, viewer: Person) -> bool:
    """The duel's category, and the viewer's country and language. An empty list takes all."""
    aims = (
        (advertisement.categories, duel.category),
        (advertisement.countries, viewer.country),
        (advertisement.languages, viewer.language),
    )
    return all(not wanted or actual in wanted for wanted, actual in aims)


def choose(
    advertisements: Iterable[Advertisement], duel: Duel, viewer: Person, cents: int, now: float
) -> Advertisement | None:
    """The one that has spent least of its budget, so that all get a turn."""
    fitting = (one for one in advertisements if can_charge(one, cents, now) and targets(one, duel, viewer))
    return min(fitting, key=lambda one: (one.spent_cents / one.budget_cents, one.id), default=None)
