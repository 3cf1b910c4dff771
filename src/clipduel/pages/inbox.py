"""The pages of one's requests and invitations, notifications and earnings."""

from fastapi import APIRouter, Response

from clipduel.pages.form_page import form_page
from clipduel.pages.localization import Localizer
from clipduel.pages.rendering import redirect, render
from clipduel.pages.visit import Visit, local_address
from clipduel.rules.models import Notification
from clipduel.rules.settings import DAY, MINUTE
from clipduel.services import earnings, notifications, offers

router = APIRouter()


@form_page(router, "/offers")
def offers_page(visit: Visit) -> Response:
    return render(visit, "offers", offers=offers.listed(visit.site, visit.me, visit.page))


@offers_page.action
def accept(visit: Visit) -> Response:
    return redirect(f"/duels/{offers.accept(visit.site, visit.me, visit.target).id}")


@offers_page.action
def decline(visit: Visit) -> None:
    offers.decline(visit.site, visit.me, visit.target)


@form_page(router, "/notifications")
def notifications_page(visit: Visit) -> Response:
    listed = notifications.listed(visit.site, visit.me, visit.page)
    return render(visit, "notifications", news=[(each, _sentence(visit.words, each)) for each in listed])


def _sentence(words: Localizer, notification: Notification) -> str:
    values, actor = dict(notification.values), notification.actor
    if actor and actor.is_anonymised:
        values["name"] = words.gettext("Former member")
    elif actor and actor.is_masked:
        values["name"] = words.gettext("Suspended member")
    seconds = int(values.get("minutes", 0)) * MINUTE + int(values.get("days", 0)) * DAY
    money = words.money(int(values.get("cents", 0)))
    return words.label("event", notification.event, **values, span=words.span(seconds), money=money)


@notifications_page.action
def read(visit: Visit) -> Response:
    notifications.mark_read(visit.site, visit.me, visit.target)
    return redirect(local_address(visit.text("link")))


@notifications_page.action
def read_all(visit: Visit) -> None:
    notifications.mark_read(visit.site, visit.me)


@form_page(router, "/earnings")
def earnings_page(visit: Visit) -> Response:
    ledger = earnings.of_person(visit.site, visit.me, visit.page)
    return render(visit, "earnings", earnings=ledger, is_platform=False)
