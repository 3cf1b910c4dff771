"""Routes for moderators and admins."""

from fastapi import APIRouter

from clipduel.api import bodies
from clipduel.rules.models import Advertisement, Earnings, Person, Publication, Report, ResetLink
from clipduel.services import advertising, earnings, moderation, reports, takedowns
from clipduel.services.identity import recovery
from clipduel.web.auth import CurrentSite, CurrentUser, OptionalUser

router = APIRouter(tags=["admin"])


@router.get("/reports")
def list_reports(site: CurrentSite, me: CurrentUser, page: int = 1, is_closed: bool = False) -> list[Report]:
    return reports.listed(site, me, page, is_closed=is_closed)


@router.post("/reports/{report_id}/close", status_code=204)
def close_report(site: CurrentSite, me: CurrentUser, report_id: int) -> None:
    reports.close(site, me, report_id)


@router.put("/duels/{duel_id}/taken-down", status_code=204)
def take_down(site: CurrentSite, me: CurrentUser, duel_id: int, body: bodies.Switch) -> None:
    (takedowns.take_down if body.on else takedowns.restore)(site, me, duel_id)


@router.get("/duels/{duel_id}/publication")
def publication(site: CurrentSite, viewer: OptionalUser, duel_id: int) -> Publication:
    return takedowns.publication(site, viewer, duel_id)


@router.get("/moderation/held")
def list_held(site: CurrentSite, me: CurrentUser, page: int = 1) -> list[Publication]:
    return takedowns.held(site, me, page)


@router.get("/moderation/taken-down")
def list_taken_down(site: CurrentSite, me: CurrentUser, page: int = 1) -> list[Publication]:
    return takedowns.taken_down(site, me, page)


@router.get("/moderation/suspended")
def list_suspended(site: CurrentSite, me: CurrentUser, page: int = 1) -> list[Person]:
    return moderation.suspended(site, me, page)


@router.post("/people/{username}/reset-link", status_code=201)
def make_reset_link(site: CurrentSite, me: CurrentUser, username: str) -> ResetLink:
    return recovery.admin_link(site, me, username)


@router.put("/people/{username}/suspended", status_code=204)
def suspend(site: CurrentSite, me: CurrentUser, username: str, body: bodies.Switch) -> None:
    moderation.suspend(site, me, username, body.on)


@router.put("/people/{username}/verified", status_code=204)
def verify(site: CurrentSite, me: CurrentUser, username: str, body: bodies.Switch) -> None:
    moderation.verify(site, me, username, body.on)


@router.put("/people/{username}/role", status_code=204)
def set_role(site: CurrentSite, me: CurrentUser, username: str, body: bodies.Role) -> None:
    moderation.set_role(site, me, username, body.role)


@router.post("/advertisements", status_code=201)
def create_advertisement(site: CurrentSite, me: CurrentUser, body: bodies.NewAdvertisement) -> Advertisement:
    return advertising.create(site, me, **dict(body))


@router.get("/advertisements")
def list_advertisements(site: CurrentSite, me: CurrentUser, page: int = 1) -> list[Advertisement]:
    return advertising.listed(site, me, page)


@router.put("/advertisements/{advertisement_id}/paused", status_code=204)
def pause_advertisement(
    site: CurrentSite, me: CurrentUser, advertisement_id: int, body: bodies.Switch
) -> None:
    advertising.pause(site, me, advertisement_id, body.on)


@router.put("/advertisements/{advertisement_id}")
def edit_advertisement(
    site: CurrentSite, me: CurrentUser, advertisement_id: int, body: bodies.NewAdvertisement
) -> Advertisement:
    return advertising.edit(site, me, advertisement_id, **dict(body))


@router.post("/advertisements/{advertisement_id}/end", status_code=204)
def end_advertisement(site: CurrentSite, me: CurrentUser, advertisement_id: int) -> None:
    advertising.end(site, me, advertisement_id)


@router.get("/platform/earnings")
def platform_earnings(site: CurrentSite, me: CurrentUser, page: int = 1) -> Earnings:
    return earnings.of_platform(site, me, page)
