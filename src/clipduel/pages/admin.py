"""Moderation, advertisements and the platform's ledger. The services check the role."""

from fastapi import APIRouter, Response

from clipduel.pages.rendering import go, render
from clipduel.pages.screen import screen
from clipduel.pages.visit import Visit
from clipduel.services import advertising, comments, earnings, moderation

router = APIRouter()


@screen(router, "/moderation")
def moderation_page(visit: Visit) -> Response:
    return render(visit, "moderation", reports=moderation.reports(visit.site, visit.me, visit.page))


@moderation_page.action
def close(visit: Visit) -> None:
    moderation.close_report(visit.site, visit.me, visit.target)


@moderation_page.action
def take_down(visit: Visit) -> None:
    moderation.take_down(visit.site, visit.me, visit.whole("reported"))
    close(visit)


@moderation_page.action
def remove_comment(visit: Visit) -> None:
    comments.remove(visit.site, visit.me, visit.whole("reported"))
    close(visit)


@screen(router, "/advertisements")
def advertisements_page(visit: Visit) -> Response:
    listed = advertising.listed(visit.site, visit.me, visit.page)
    return render(visit, "advertisements", advertisements=listed)


@advertisements_page.action
def advertise(visit: Visit) -> Response:
    advertising.create(
        visit.site,
        visit.me,
        **visit.texts("title", "text", "url"),
        budget_cents=visit.cents("budget_cents"),
        starts_at=visit.time("starts_at"),
        ends_at=visit.time("ends_at"),
        categories=visit.ticked("categories"),
        countries=visit.ticked("countries"),
        languages=visit.ticked("languages"),
    )
    return go("/advertisements", "saved")


@advertisements_page.action
def pause(visit: Visit) -> None:
    advertising.pause(visit.site, visit.me, visit.target, visit.is_on)


@screen(router, "/earnings/platform")
def platform_page(visit: Visit) -> Response:
    ledger = earnings.of_platform(visit.site, visit.me, visit.page)
    return render(visit, "earnings", earnings=ledger, is_platform=True)
