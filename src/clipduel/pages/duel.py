"""One duel: creating it, arranging it, its studio, and watching it."""

from fastapi import APIRouter, Response

from clipduel.pages.admin import take_down_or_restore
from clipduel.pages.form_page import form_page
from clipduel.pages.rendering import redirect, render
from clipduel.pages.visit import Visit
from clipduel.rules.lifecycle import side_of
from clipduel.rules.refusals import Refusal
from clipduel.services import advertising, comments, duels, live, offers, ratings, reports, takedowns, viewing

router = APIRouter()


@form_page(router, "/create")
def create_page(visit: Visit) -> Response:
    return render(visit, "create", me=visit.me)


@create_page.action
def create(visit: Visit) -> Response:
    fields = visit.texts("title", "description", "rules", "category", "subcategory", "language", "country")
    time = visit.time("scheduled_at") if visit.text("scheduled_at") else None
    duel = duels.create(visit.site, visit.me, **fields, scheduled_at=time)
    if not (guest := visit.asked("invite")):
        return redirect(f"/duels/{duel.id}")
    try:
        offers.invite(visit.site, visit.me, duel.id, guest)
    except Refusal:
        return redirect(f"/duels/{duel.id}", "not_invited")
    return redirect(f"/duels/{duel.id}", "sent")


@form_page(router, "/duels/{duel_id}")
def duel_page(visit: Visit) -> Response:
    site, viewer = visit.site, visit.viewer
    duel = duels.get(site, viewer, visit.duel_id)
    standing = viewing.standing(site, viewer, duel.id)
    threads = comments.listed(site, viewer, duel.id, visit.page)
    if duel.started_at is None:
        pending = offers.pending_on(site, viewer, duel)
        return render(visit, "duel", duel=duel, standing=standing, comments=threads, offers=pending)
    # regions.js leaves the advertisement as it is, so none may be charged for that it would not show.
    is_refresh = "x-regions" in visit.request.headers
    return render(
        visit,
        "watch",
        duel=duel,
        standing=standing,
        comments=threads,
        publication=takedowns.publication(site, viewer, duel.id),
        ratings=ratings.listed(site, viewer, duel.id, visit.page),
        impression=None if is_refresh else advertising.show(site, viewer, duel.id),
    )


@form_page(router, "/duels/{duel_id}/studio")
def studio_page(visit: Visit) -> Response:
    duel = duels.get(visit.site, visit.me, visit.duel_id)
    side = side_of(duel, visit.me.id)
    if side is None:
        raise Refusal("not_a_side")
    # An open studio goes on showing comments after the end, while it sends the last of its video.
    if duel.state not in ("accepted", "live") and "x-regions" not in visit.request.headers:
        return redirect(f"/duels/{duel.id}")
    threads = comments.listed(visit.site, visit.me, duel.id, visit.page)
    return render(visit, "studio", duel=duel, side=side, comments=threads)


@duel_page.action
@studio_page.action
def agree(visit: Visit) -> None:
    live.agree(visit.site, visit.me, visit.duel_id)


@duel_page.action
def ask(visit: Visit) -> Response:
    offers.ask(visit.site, visit.me, visit.duel_id, visit.text("message"))
    return redirect(visit.here(), "sent")


@duel_page.action
def invite(visit: Visit) -> Response:
    username = visit.text("username").strip().removeprefix("@")
    offers.invite(visit.site, visit.me, visit.duel_id, username, visit.text("message"))
    return redirect(visit.here(), "sent")


@duel_page.action
def accept(visit: Visit) -> None:
    offers.accept(visit.site, visit.me, visit.target)


@duel_page.action
def decline(visit: Visit) -> None:
    offers.decline(visit.site, visit.me, visit.target)


@duel_page.action
def cancel(visit: Visit) -> None:
    duels.cancel(visit.site, visit.me, visit.duel_id)


@duel_page.action
def set_live_stream(visit: Visit) -> Response:
    duels.set_live_stream(visit.site, visit.me, visit.duel_id, visit.text("stream_id"))
    return redirect(visit.here(), "saved")


@duel_page.action
def react(visit: Visit) -> None:
    viewing.react(visit.site, visit.me, visit.duel_id, visit.whole("value"))


@duel_page.action
def hide(visit: Visit) -> None:
    viewing.hide(visit.site, visit.me, visit.duel_id, visit.is_on)


@duel_page.action
def rate(visit: Visit) -> None:
    side, remark = visit.text("target"), visit.text("remark")
    ratings.rate(visit.site, visit.me, visit.duel_id, side, visit.whole("stars"), remark)


@duel_page.action
@studio_page.action
def comment(visit: Visit) -> None:
    parent_id = visit.target if visit.text("target") else None
    comments.add(visit.site, visit.me, visit.duel_id, visit.text("text"), parent_id)


@duel_page.action
@studio_page.action
def edit_comment(visit: Visit) -> None:
    comments.edit(visit.site, visit.me, visit.target, visit.text("text"))


@duel_page.action
@studio_page.action
def like_comment(visit: Visit) -> None:
    comments.like(visit.site, visit.me, visit.target, visit.is_on)


@duel_page.action
@studio_page.action
def remove_comment(visit: Visit) -> None:
    comments.remove(visit.site, visit.me, visit.target)


@duel_page.action
@studio_page.action
def report_comment(visit: Visit) -> Response:
    reports.submit(visit.site, visit.me, "comment", visit.target, visit.text("reason"))
    return redirect(visit.here(), "reported")


@duel_page.action
def report_duel(visit: Visit) -> Response:
    reports.submit(visit.site, visit.me, "duel", visit.duel_id, visit.text("reason"))
    return redirect(visit.here(), "reported")


@duel_page.action
def take_down(visit: Visit) -> Response:
    return take_down_or_restore(visit, visit.duel_id)


@duel_page.action
def click(visit: Visit) -> Response:
    """A page that forwards, since browsers let our forms be redirected only within the site."""
    return render(visit, "leaving", url=advertising.click(visit.site, visit.me, visit.target))
