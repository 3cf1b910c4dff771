"""Advertisements and their impressions."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, select

from clipduel.rules import advertising, lifecycle, roles, validate
from clipduel.rules.models import CATEGORIES, LANGUAGES, Advertisement, Duel, Impression, Person
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import MINUTE
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import advertisements, duels, impressions


def create(site: Site, me: Person, **details: Any) -> Advertisement:
    roles.require(me, "admin")
    values = _checked(site, **details)
    with site.database.write() as link:
        return _get_advertisement(link, lookups.insert_row(link, advertisements, **values))


def edit(site: Site, me: Person, advertisement_id: int, **details: Any) -> Advertisement:
    """Replaces its details. What it has spent and its counts stay."""
    roles.require(me, "admin")
    values = _checked(site, **details)
    with site.database.write() as link:
        if values["budget_cents"] < _get_advertisement(link, advertisement_id).spent_cents:
            raise Refusal("budget_spent", field="budget_cents")
        lookups.update_row(link, advertisements, advertisement_id, **values)
        return _get_advertisement(link, advertisement_id)


def end(site: Site, me: Person, advertisement_id: int) -> None:
    roles.require(me, "admin")
    with site.database.write() as link:
        before, now = _get_advertisement(link, advertisement_id), site.clock.now()
        dates = {"starts_at": min(before.starts_at, now - MINUTE), "ends_at": min(before.ends_at, now)}
        lookups.update_row(link, advertisements, before.id, **dates)


def _checked(
    site: Site,
    *,
    title: str,
    url: str,
    budget_cents: int,
    starts_at: float,
    ends_at: float,
    text: str = "",
    categories: Sequence[str] = (),
    countries: Sequence[str] = (),
    languages: Sequence[str] = (),
) -> dict[str, Any]:
    if validate.timestamp("starts_at", starts_at) >= validate.timestamp("ends_at", ends_at):
        raise Refusal("bad_dates")
    return {
        "title": validate.line("title", title, site.settings.title_length, required=True),
        "text": validate.text("text", text, site.settings.message_length),
        "url": validate.http_url("url", url),
        "budget_cents": validate.integer("budget_cents", budget_cents, 1),
        "starts_at": starts_at,
        "ends_at": ends_at,
        "categories": sorted({validate.choice("categories", one, CATEGORIES) for one in categories}),
        "countries": sorted({validate.country(one, "countries") for one in countries} - {""}),
        "languages": sorted({validate.choice("languages", one, LANGUAGES) for one in languages}),
    }


def listed(site: Site, me: Person, page: int = 1) -> list[Advertisement]:
    roles.require(me, "admin")
    newest = select(advertisements).order_by(advertisements.c.id.desc())
    with site.database.read() as link:
        return [
            Advertisement.model_validate(one) for one in lookups.paginate(link, newest, page, site.settings)
        ]


def pause(site: Site, me: Person, advertisement_id: int, on: bool = True) -> None:
    roles.require(me, "admin")
    with site.database.write() as link:
        lookups.update_row(link, advertisements, _get_advertisement(link, advertisement_id).id, is_paused=on)


def show(site: Site, viewer: Person | None, duel_id: int) -> Impression | None:
    """A viewer has one impression on a duel, however often the page is opened."""
    if viewer is None:
        return None
    with site.database.write() as link:
        duel = lookups.visible_duel(link, viewer, duel_id)
        if (
            duel.state not in lifecycle.WATCHABLE
            or lifecycle.side_of(duel, viewer.id)
            or not _is_earning(link, duel_id)
        ):
            return None
        seen = lookups.find_row(link, impressions, duel_id=duel_id, person_id=viewer.id)
        seen = seen or _record_impression(site, link, duel, viewer)
        if seen is None:
            return None
        shown = _get_advertisement(link, seen.advertisement_id)
        if not advertising.can_charge(shown, 0, site.clock.now()):
            return None
        return Impression(id=seen.id, title=shown.title, text=shown.text, url=shown.url)


def click(site: Site, me: Person, impression_id: int) -> str:
    """Charges for a click, unless the budget cannot pay for it, and gives the advertisement's URL."""
    cents, now = site.settings.click_cents, site.clock.now()
    with site.database.write() as link:
        seen = lookups.get_row(link, impressions, impression_id)
        if seen.person_id != me.id:
            raise Refusal("not_found")
        shown = _get_advertisement(link, seen.advertisement_id)
        if seen.clicked_at is None:
            charge = (
                cents if advertising.can_charge(shown, cents, now) and _is_earning(link, seen.duel_id) else 0
            )
            lookups.update_row(link, impressions, seen.id, clicked_at=now, cents=seen.cents + charge)
            lookups.increment(link, advertisements, shown.id, clicks=1, spent_cents=charge)
            lookups.increment(link, duels, seen.duel_id, revenue_cents=charge)
        return shown.url


def _record_impression(site: Site, link: Connection, duel: Duel, viewer: Person) -> Any:
    cents, now = site.settings.view_cents, site.clock.now()
    current = link.execute(select(advertisements).where(advertisements.c.ends_at > now)).all()
    chosen = advertising.choose(map(Advertisement.model_validate, current), duel, viewer, cents, now)
    if chosen is None:
        return None
    lookups.increment(link, advertisements, chosen.id, views=1, spent_cents=cents)
    lookups.increment(link, duels, duel.id, revenue_cents=cents)
    key = {"advertisement_id": chosen.id, "duel_id": duel.id, "person_id": viewer.id}
    return lookups.get_row(
        link, impressions, lookups.insert_row(link, impressions, **key, cents=cents, created_at=now)
    )


def _is_earning(link: Connection, duel_id: int) -> bool:
    """Whether a duel may charge advertisers: until its share-out, so that every cent reaches the ledger."""
    duel = lookups.get_row(link, duels, duel_id)
    return duel.shared_at is None and not duel.is_taken_down


def _get_advertisement(link: Connection, advertisement_id: int) -> Advertisement:
    return Advertisement.model_validate(lookups.get_row(link, advertisements, advertisement_id))
