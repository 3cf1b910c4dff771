"""Signing up, in and out, resetting a password, and choosing the language."""

from fastapi import APIRouter, Response

from clipduel.pages.form_page import CurrentVisit, form_page
from clipduel.pages.rendering import flash_recovery_codes, redirect, render
from clipduel.pages.visit import LANGUAGE_COOKIE, Visit, local_address
from clipduel.rules.models import LANGUAGES
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import DAY
from clipduel.services import samples
from clipduel.services.identity import accounts, recovery, sessions
from clipduel.web.auth import DEVICE_COOKIE, client_of, delete_session_cookie, set_session_cookies, token_of

router = APIRouter()


@form_page(router, "/sign-up")
def sign_up_page(visit: Visit) -> Response:
    return render(visit, "sign_up")


@sign_up_page.action
def sign_up(visit: Visit) -> Response:
    fields = visit.texts("email", "username", "password", "display_name", "country")
    address, _ = client_of(visit.request)
    person = accounts.sign_up(visit.site, **fields, language=visit.words.language, address=address)
    return flash_recovery_codes(
        visit, _enter(visit, person.username), recovery.issue_codes(visit.site, person)
    )


@form_page(router, "/sign-in")
def sign_in_page(visit: Visit) -> Response:
    return render(visit, "sign_in", sample_name=samples.FIRST_NAME, sample_password=samples.PASSWORD)


@sign_in_page.action
def sign_in(visit: Visit) -> Response:
    return _enter(visit, visit.text("name"))


def _enter(visit: Visit, name: str) -> Response:
    device = visit.request.cookies.get(DEVICE_COOKIE, "")
    token = sessions.sign_in(visit.site, name, visit.text("password"), *client_of(visit.request), device)
    return _signed_in(visit, token)


def _signed_in(visit: Visit, token: str, notice: str = "") -> Response:
    response = redirect(local_address(visit.asked("next")), notice)
    set_session_cookies(visit.request, response, token)
    return response


@form_page(router, "/forgot-password")
def forgot_password_page(visit: Visit) -> Response:
    return render(visit, "forgot_password")


@forgot_password_page.action
def request_email(visit: Visit) -> Response:
    recovery.request_email(visit.site, visit.text("name"), client_of(visit.request)[0])
    return redirect(visit.here(), "email_sent")


@forgot_password_page.action
def reset_with_code(visit: Visit) -> Response:
    name, code, new = visit.text("name"), visit.text("code"), visit.text("new")
    token = recovery.reset_with_code(visit.site, name, code, new, *client_of(visit.request))
    return _signed_in(visit, token, "password_reset")


@form_page(router, "/reset-password")
def reset_password_page(visit: Visit) -> Response:
    try:
        owner = recovery.link_owner(visit.site, visit.asked("token"))
    except Refusal as refusal:
        visit.refusal = refusal
        return render(visit, "reset_password", owner=None)
    return render(visit, "reset_password", owner=owner)


@reset_password_page.action
def reset_with_link(visit: Visit) -> Response:
    origin = client_of(visit.request)
    token = recovery.reset_with_link(visit.site, visit.asked("token"), visit.text("new"), *origin)
    return _signed_in(visit, token, "password_reset")


@router.post("/sign-out")
def sign_out(visit: CurrentVisit) -> Response:
    sessions.sign_out(visit.site, token_of(visit.request))
    response = redirect("/")
    delete_session_cookie(response)
    return response


@router.post("/language")
def choose_language(visit: CurrentVisit) -> Response:
    """For this browser. The account's own language, which steers the feed, is in the settings."""
    language = visit.text("language")
    if language not in LANGUAGES:
        raise Refusal("not_a_choice", field="language", choices=", ".join(LANGUAGES))
    response = redirect(local_address(visit.text("next")))
    response.set_cookie(LANGUAGE_COOKIE, language, max_age=365 * DAY, httponly=True, samesite="lax")
    return response
