"""The settings page: one's profile, e-mail, password, recovery codes, sign-ins, blocks and hidden duels."""

from fastapi import APIRouter, Response
from starlette.datastructures import UploadFile

from clipduel.pages.form_page import form_page
from clipduel.pages.rendering import flash_recovery_codes, redirect, render
from clipduel.pages.visit import LANGUAGE_COOKIE, Visit
from clipduel.services import people, viewing
from clipduel.services.identity import account_deletion, accounts, avatars, recovery, sessions
from clipduel.web.auth import delete_session_cookie, set_session_cookies, token_of

router = APIRouter()


@form_page(router, "/settings", "/settings/avatar")
def settings_page(visit: Visit) -> Response:
    """Only at the second address may a request be as large as a picture."""
    site, me = visit.site, visit.me
    return render(
        visit,
        "settings",
        email=accounts.email_of(site, me),
        codes_left=recovery.codes_left(site, me),
        sessions=sessions.listed(site, me),
        blocked=people.blocked(site, me),
        hidden=viewing.hidden_duels(site, me, visit.page),
    )


@settings_page.action
def update(visit: Visit) -> Response:
    # The picture first, because a refused form can give back its text but not its file.
    if picture := _picture(visit):
        avatars.save(visit.site, visit.me, picture)
    elif visit.text("remove_avatar"):
        avatars.remove(visit.site, visit.me)
    accounts.update(visit.site, visit.me, **visit.texts("display_name", "bio", "country", "language"))
    response = redirect("/settings", "saved")
    if visit.text("language") != visit.me.language:
        response.delete_cookie(LANGUAGE_COOKIE)
    return response


@settings_page.action
def set_avatar(visit: Visit) -> Response:
    avatars.save(visit.site, visit.me, _picture(visit))
    return redirect("/settings", "saved")


def _picture(visit: Visit) -> bytes:
    upload = visit.form.get("avatar")
    return upload.file.read() if isinstance(upload, UploadFile) else b""


@settings_page.action
def change_email(visit: Visit) -> Response:
    accounts.change_email(visit.site, visit.me, visit.text("email"), visit.text("password"))
    return redirect("/settings", "saved")


@settings_page.action
def change_password(visit: Visit) -> Response:
    token, response = token_of(visit.request), redirect("/settings", "saved")
    accounts.change_password(visit.site, visit.me, visit.text("old"), visit.text("new"), token)
    # The device cookie holds for one password.
    set_session_cookies(visit.request, response, token)
    return response


@settings_page.action
def renew_codes(visit: Visit) -> Response:
    codes = recovery.renew_codes(visit.site, visit.me, visit.text("password"))
    return flash_recovery_codes(visit, redirect("/settings"), codes)


@settings_page.action
def revoke(visit: Visit) -> Response:
    sessions.revoke(visit.site, visit.me, visit.target, visit.text("reason"))
    return redirect("/settings#sessions")


@settings_page.action
def unblock(visit: Visit) -> None:
    people.block(visit.site, visit.me, visit.text("target"), on=False)


@settings_page.action
def unhide(visit: Visit) -> None:
    viewing.hide(visit.site, visit.me, visit.target, on=False)


@settings_page.action
def delete_account(visit: Visit) -> Response:
    account_deletion.delete_account(visit.site, visit.me, visit.text("password"))
    response = redirect("/", "account_deleted")
    delete_session_cookie(response)
    return response
