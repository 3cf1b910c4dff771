"""The feed, the list of duels, search, the leaderboard and profiles."""

from fastapi import APIRouter, Response

from clipduel.pages.admin import suspend_or_restore
from clipduel.pages.form_page import CurrentVisit, form_page
from clipduel.pages.rendering import redirect, render
from clipduel.pages.visit import Visit
from clipduel.rules.refusals import REFUSALS, Refusal
from clipduel.services import duels, feed, moderation, offers, people, reports, search
from clipduel.services.identity import recovery

router = APIRouter()


@form_page(router, "/")
def feed_page(visit: Visit) -> Response:
    found = feed.recommended(visit.site, visit.viewer, visit.page, visit.words.language)
    return render(visit, "feed", duels=found)


@form_page(router, "/duels")
def duels_page(visit: Visit) -> Response:
    state, category = visit.asked("state"), visit.asked("category")
    found = duels.listed(visit.site, visit.viewer, state=state, category=category, page=visit.page)
    return render(visit, "duels", duels=found)


@form_page(router, "/search")
def search_page(visit: Visit) -> Response:
    site, viewer, query = visit.site, visit.viewer, visit.asked("query").strip()
    found = None
    try:
        found = search.find(site, viewer, query, visit.page) if query else None
    except Refusal as refusal:
        visit.refusal = refusal
    keywords = search.keywords(site, viewer) if viewer else []
    return render(visit, "search", found=found, keywords=keywords, open_seats=offers.open_seats(site, viewer))


@search_page.action
def forget(visit: Visit) -> Response:
    search.forget(visit.site, visit.me)
    return redirect("/search")


@form_page(router, "/leaderboard")
def leaderboard_page(visit: Visit) -> Response:
    ranked = people.leaderboard(visit.site, visit.asked("country"), visit.page)
    return render(visit, "leaderboard", people=ranked)


@form_page(router, "/people/{username}")
def profile_page(visit: Visit) -> Response:
    return _render_profile(visit)


def _render_profile(visit: Visit, reset_url: str = "") -> Response:
    profile = people.profile(visit.site, visit.viewer, _username(visit))
    found = duels.listed(visit.site, visit.viewer, username=_username(visit), page=visit.page)
    return render(
        visit,
        "profile",
        profile=profile,
        person=profile.person,
        duels=found,
        open_seats=offers.open_seats(visit.site, visit.viewer),
        reset_url=reset_url,
    )


def _username(visit: Visit) -> str:
    return str(visit.request.path_params["username"])


@profile_page.action
def follow(visit: Visit) -> None:
    people.follow(visit.site, visit.me, _username(visit), visit.is_on)


@profile_page.action
def block(visit: Visit) -> None:
    people.block(visit.site, visit.me, _username(visit), visit.is_on)


@profile_page.action
def report_person(visit: Visit) -> Response:
    reports.submit(visit.site, visit.me, "person", visit.target, visit.text("reason"))
    return redirect(visit.here(), "reported")


@profile_page.action
def suspend(visit: Visit) -> Response:
    return suspend_or_restore(visit, _username(visit))


@profile_page.action
def make_reset_link(visit: Visit) -> Response:
    reset = recovery.admin_link(visit.site, visit.me, _username(visit))
    base = visit.site.settings.public_url or str(visit.request.base_url)
    return _render_profile(visit, base.rstrip("/") + reset.path)


@profile_page.action
@search_page.action
def invite(visit: Visit) -> Response:
    duel_id = visit.whole("duel_id")
    offers.invite(visit.site, visit.me, duel_id, visit.text("target"), visit.text("message"))
    return redirect(f"/duels/{duel_id}", "sent")


@profile_page.action
def verify(visit: Visit) -> None:
    moderation.verify(visit.site, visit.me, _username(visit), visit.is_on)


@profile_page.action
def set_role(visit: Visit) -> Response:
    moderation.set_role(visit.site, visit.me, _username(visit), visit.text("role"))
    return redirect(visit.here(), "saved")


@router.get("/refusals.json")
def refusal_words(visit: CurrentVisit) -> dict[str, dict[str, str]]:
    """For scripts, which get the JSON API's refusals in English."""
    words = visit.words
    sentences = {code: words.gettext(english) for code, (_, english) in REFUSALS.items()}
    return {"sentences": sentences, "field": words.labels("field"), "state": words.labels("state")}
