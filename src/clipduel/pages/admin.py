"""Moderation, advertisements and the platform's ledger. The services check the role."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from fastapi import APIRouter, Response

from clipduel.pages.form_page import form_page
from clipduel.pages.rendering import redirect, render
from clipduel.pages.visit import Visit
from clipduel.rules import validate
from clipduel.rules.advertising import status
from clipduel.rules.models import Person
from clipduel.services import advertising, comments, earnings, moderation, reports, takedowns
from clipduel.services.site import Site

router = APIRouter()

_MODERATION_LISTS: dict[str, Callable[[Site, Person, int], Sequence[object]]] = {
    "open": reports.listed,
    "held": takedowns.held,
    "taken_down": takedowns.taken_down,
    "suspended": moderation.suspended,
    "closed": partial(reports.listed, is_closed=True),
}


@form_page(router, "/moderation")
def moderation_page(visit: Visit) -> Response:
    tab = validate.choice("tab", visit.asked("tab") or "open", _MODERATION_LISTS)
    return render(
        visit, "moderation", tab=tab, items=_MODERATION_LISTS[tab](visit.site, visit.me, visit.page)
    )


@moderation_page.action
def close(visit: Visit) -> None:
    reports.close(visit.site, visit.me, visit.target)


@moderation_page.action
def take_down(visit: Visit) -> Response:
    takedowns.take_down(visit.site, visit.me, visit.whole("reported"))
    close(visit)
    return redirect(visit.here(), "taken_down")


@moderation_page.action
def remove_comment(visit: Visit) -> None:
    comments.remove(visit.site, visit.me, visit.whole("reported"))
    close(visit)


@moderation_page.action
def set_taken_down(visit: Visit) -> Response:
    return take_down_or_restore(visit, visit.target)


def take_down_or_restore(visit: Visit, duel_id: int) -> Response:
    if visit.is_on:
        takedowns.take_down(visit.site, visit.me, duel_id)
        return redirect(visit.here(), "taken_down")
    duel = takedowns.restore(visit.site, visit.me, duel_id)
    return redirect(visit.here(), "stays_cancelled" if duel.state == "cancelled" else "restored")


@moderation_page.action
def set_suspended(visit: Visit) -> Response:
    return suspend_or_restore(visit, visit.text("target"))


def suspend_or_restore(visit: Visit, username: str) -> Response:
    moderation.suspend(visit.site, visit.me, username, visit.is_on)
    return redirect(visit.here(), "suspended" if visit.is_on else "restored")


@form_page(router, "/advertisements")
def advertisements_page(visit: Visit) -> Response:
    site = visit.site
    listed = advertising.listed(site, visit.me, visit.page)
    statuses = {one.id: status(one, site.settings.view_cents, site.clock.now()) for one in listed}
    return render(visit, "advertisements", advertisements=listed, statuses=statuses)


@advertisements_page.action
def advertise(visit: Visit) -> Response:
    advertising.create(visit.site, visit.me, **_advertisement_details(visit))
    return redirect("/advertisements", "saved")


@advertisements_page.action
def edit(visit: Visit) -> Response:
    advertising.edit(visit.site, visit.me, visit.target, **_advertisement_details(visit))
    return redirect(f"/advertisements?page={visit.page}", "saved")


def _advertisement_details(visit: Visit) -> dict[str, Any]:
    return {
        **visit.texts("title", "text", "url"),
        "budget_cents": visit.cents("budget_cents"),
        **{name: visit.time(name) for name in ("starts_at", "ends_at")},
        **{name: visit.ticked(name) for name in ("categories", "countries", "languages")},
    }


@advertisements_page.action
def end(visit: Visit) -> None:
    advertising.end(visit.site, visit.me, visit.target)


@advertisements_page.action
def pause(visit: Visit) -> None:
    advertising.pause(visit.site, visit.me, visit.target, visit.is_on)


@form_page(router, "/earnings/platform")
def platform_page(visit: Visit) -> Response:
    ledger = earnings.of_platform(visit.site, visit.me, visit.page)
    return render(visit, "earnings", earnings=ledger, is_platform=True)
