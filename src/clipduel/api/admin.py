"""For moderators and admins."""

from fastapi import APIRouter

from clipduel.api import bodies
from clipduel.rules.shapes import Advertisement, Earnings, Report
from clipduel.services import advertising, earnings, moderation
from clipduel.web.visitors import Me, TheSite

router = APIRouter(tags=["admin"])


@router.get("/reports")
def list_reports(site: TheSite, me: Me, page: int = 1) -> list[Report]:
    return moderation.reports(site, me, page)


@router.post("/reports/{report_id}/close", status_code=204)
def close_report(site: TheSite, me: Me, report_id: int) -> None:
    moderation.close_report(site, me, report_id)


@router.put("/duels/{duel_id}/taken-down", status_code=204)
def take_down(site: TheSite, me: Me, duel_id: int, body: bodies.Switch) -> None:
    moderation.take_down(site, me, duel_id, body.on)


@router.put("/people/{username}/suspended", status_code=204)
def suspend(site: TheSite, me: Me, username: str, body: bodies.Switch) -> None:
    moderation.suspend(site, me, username, body.on)


@router.put("/people/{username}/verified", status_code=204)
def verify(site: TheSite, me: Me, username: str, body: bodies.Switch) -> None:
    moderation.verify(site, me, username, body.on)


@router.put("/people/{username}/role", status_code=204)
def set_role(site: TheSite, me: Me, username: str, body: bodies.Role) -> None:
    moderation.set_role(site, me, username, body.role)


@router.post("/advertisements", status_code=201)
def create_advertisement(site: TheSite, me: Me, body: bodies.NewAdvertisement) -> Advertisement:
    return advertising.create(site, me, **dict(body))


@router.get("/advertisements")
def list_advertisements(site: TheSite, me: Me, page: int = 1) -> list[Advertisement]:
    return advertising.listed(site, me, page)


@router.put("/advertisements/{advertisement_id}/paused", status_code=204)
def pause_advertisement(site: TheSite, me: Me, advertisement_id: int, body: bodies.Switch) -> None:
    advertising.pause(site, me, advertisement_id, body.on)


@router.get("/platform/earnings")
def platform_earnings(site: TheSite, me: Me, page: int = 1) -> Earnings:
    return earnings.of_platform(site, me, page)
