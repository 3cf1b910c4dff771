"""Signing up and in, and one's own settings."""

from fastapi import APIRouter, Response
from starlette.datastructures import UploadFile

from clipduel.pages.rendering import go, render
from clipduel.pages.screen import TheVisit, screen
from clipduel.pages.visit import LANGUAGE_COOKIE, Visit, local_address
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import DAY
from clipduel.rules.shapes import LANGUAGES
from clipduel.services import accounts, people, samples, sessions
from clipduel.web.visitors import forget, origin_of, remember, token_of

router = APIRouter()


@screen(router, "/sign-up")
def sign_up_page(visit: Visit) -> Response:
    return render(visit, "sign_up")


@sign_up_page.action
def sign_up(visit: Visit) -> Response:
    fields = visit.texts("email", "username", "password", "display_name", "country")
    address, _ = origin_of(visit.request)
    person = accounts.sign_up(visit.site, **fields, language=visit.words.language, address=address)
    return _enter(visit, person.username)


@screen(router, "/sign-in")
def sign_in_page(visit: Visit) -> Response:
    return render(visit, "sign_in", sample_name=samples.FIRST_NAME, sample_password=samples.PASSWORD)


@sign_in_page.action
def sign_in(visit: Visit) -> Response:
    return _enter(visit, visit.text("name"))


def _enter(visit: Visit, name: str) -> Response:
    token = sessions.sign_in(visit.site, name, visit.text("password"), *origin_of(visit.request))
    response = go(local_address(visit.asked("next")))
    remember(visit.request, response, token)
    return response


@router.post("/sign-out")
def sign_out(visit: TheVisit) -> Response:
    sessions.sign_out(visit.site, token_of(visit.request))
    response = go("/")
    forget(response)
    return response


@router.post("/language")
def choose_language(visit: TheVisit) -> Response:
    """For this browser. The account's own language, which steers the feed, is in the settings."""
    language = visit.text("language")
    if language not in LANGUAGES:
        raise Refusal("not_a_choice", field="language", choices=", ".join(LANGUAGES))
    response = go(local_address(visit.text("next")))
    response.set_cookie(LANGUAGE_COOKIE, language, max_age=365 * DAY, httponly=True, samesite="lax")
    return response


@screen(router, "/settings", "/settings/avatar")
def settings_page(visit: Visit) -> Response:
    """Only at the second address may a request be as large as a picture."""
    site, me = visit.site, visit.me
    return render(
        visit,
        "settings",
        email=accounts.email_of(site, me),
        sessions=sessions.listed(site, me),
        blocked=people.blocked(site, me),
    )


@settings_page.action
def update(visit: Visit) -> Response:
    accounts.update(visit.site, visit.me, **visit.texts("display_name", "bio", "country", "language"))
    response = go("/settings", "saved")
    if visit.text("language") != visit.me.language:
        response.delete_cookie(LANGUAGE_COOKIE)
    return response


@settings_page.action
def change_password(visit: Visit) -> Response:
    token = token_of(visit.request)
    accounts.change_password(visit.site, visit.me, visit.text("old"), visit.text("new"), token)
    return go("/settings", "saved")


@settings_page.action
def revoke(visit: Visit) -> Response:
    sessions.revoke(visit.site, visit.me, visit.target, visit.text("reason"))
    return go("/settings#sessions")


@settings_page.action
def unblock(visit: Visit) -> None:
    people.block(visit.site, visit.me, visit.text("target"), on=False)


@settings_page.action
def set_avatar(visit: Visit) -> Response:
    upload = visit.form.get("avatar")
    accounts.set_avatar(visit.site, visit.me, upload.file.read() if isinstance(upload, UploadFile) else b"")
    return go("/settings", "saved")
