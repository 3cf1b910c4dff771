"""People, and one's own account."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from clipduel.api import bodies
from clipduel.rules.models import Earnings, Notification, Person, Profile, Session
from clipduel.services import earnings, notifications, people
from clipduel.services.identity import account_deletion, accounts, avatars, recovery, sessions
from clipduel.web.auth import CurrentSite, CurrentUser, OptionalUser, client_of, token_of

_PICTURE = {
    f"image/{kind}": {"schema": {"type": "string", "format": "binary"}} for kind in ("png", "jpeg", "webp")
}

router = APIRouter(tags=["accounts"])


@router.post("/people", status_code=201)
def sign_up(site: CurrentSite, request: Request, body: bodies.SignUp) -> Person:
    return accounts.sign_up(site, **dict(body), address=client_of(request)[0])


@router.post("/sessions", status_code=201)
def sign_in(site: CurrentSite, request: Request, body: bodies.SignIn) -> bodies.Token:
    return bodies.Token(token=sessions.sign_in(site, body.name, body.password, *client_of(request)))


@router.get("/sessions")
def list_sessions(site: CurrentSite, me: CurrentUser) -> list[Session]:
    return sessions.listed(site, me)


@router.delete("/sessions/current", status_code=204)
def sign_out(site: CurrentSite, request: Request) -> None:
    sessions.sign_out(site, token_of(request))


@router.delete("/sessions/{session_id}", status_code=204)
def revoke_session(site: CurrentSite, me: CurrentUser, session_id: int, reason: str = "") -> None:
    sessions.revoke(site, me, session_id, reason)


@router.get("/me")
def own_profile(site: CurrentSite, me: CurrentUser) -> Profile:
    return people.profile(site, me, me.username)


@router.patch("/me")
def change_profile(site: CurrentSite, me: CurrentUser, body: bodies.ProfileChange) -> Person:
    return accounts.update(site, me, **dict(body))


@router.put("/me/password", status_code=204)
def change_password(
    site: CurrentSite, request: Request, me: CurrentUser, body: bodies.PasswordChange
) -> None:
    accounts.change_password(site, me, body.old, body.new, token_of(request))


@router.put("/me/email", status_code=204)
def change_email(site: CurrentSite, me: CurrentUser, body: bodies.EmailChange) -> None:
    accounts.change_email(site, me, body.email, body.password)


@router.post("/me/delete", status_code=204)
def delete_account(site: CurrentSite, me: CurrentUser, body: bodies.Reauthentication) -> None:
    account_deletion.delete_account(site, me, body.password)


@router.post("/me/recovery-codes", status_code=201)
def renew_recovery_codes(site: CurrentSite, me: CurrentUser, body: bodies.Reauthentication) -> list[str]:
    return recovery.renew_codes(site, me, body.password)


@router.post("/password-reset/email", status_code=202)
def request_reset_email(site: CurrentSite, request: Request, body: bodies.ResetRequest) -> None:
    recovery.request_email(site, body.name, client_of(request)[0])


@router.post("/password-reset/code")
def reset_with_code(site: CurrentSite, request: Request, body: bodies.ResetWithCode) -> bodies.Token:
    token = recovery.reset_with_code(site, body.name, body.code, body.new, *client_of(request))
    return bodies.Token(token=token)


@router.post("/password-reset/link")
def reset_with_link(site: CurrentSite, request: Request, body: bodies.ResetWithLink) -> bodies.Token:
    return bodies.Token(token=recovery.reset_with_link(site, body.token, body.new, *client_of(request)))


@router.get("/me/blocked")
def list_blocked(site: CurrentSite, me: CurrentUser) -> list[Person]:
    return people.blocked(site, me)


@router.get("/me/earnings")
def own_earnings(site: CurrentSite, me: CurrentUser, page: int = 1) -> Earnings:
    return earnings.of_person(site, me, page)


@router.get("/people/{username}")
def profile(site: CurrentSite, viewer: OptionalUser, username: str) -> Profile:
    return people.profile(site, viewer, username)


@router.get("/people/{username}/avatar")
def avatar(site: CurrentSite, viewer: OptionalUser, username: str) -> Response:
    return Response(avatars.png_of(site, viewer, username), media_type="image/png")


@router.put("/people/{username}/follow", status_code=204)
def follow(site: CurrentSite, me: CurrentUser, username: str, body: bodies.Switch) -> None:
    people.follow(site, me, username, body.on)


@router.put("/people/{username}/block", status_code=204)
def block(site: CurrentSite, me: CurrentUser, username: str, body: bodies.Switch) -> None:
    people.block(site, me, username, body.on)


@router.get("/leaderboard")
def leaderboard(site: CurrentSite, country: str = "", page: int = 1) -> list[Person]:
    return people.leaderboard(site, country, page)


@router.get("/notifications")
def list_notifications(site: CurrentSite, me: CurrentUser, page: int = 1) -> list[Notification]:
    return notifications.listed(site, me, page)


@router.get("/notifications/unread")
def count_unread(site: CurrentSite, me: CurrentUser) -> int:
    return notifications.count_unread(site, me)


@router.post("/notifications/read", status_code=204)
def read_all(site: CurrentSite, me: CurrentUser) -> None:
    notifications.mark_read(site, me)


@router.post("/notifications/{notification_id}/read", status_code=204)
def read_one(site: CurrentSite, me: CurrentUser, notification_id: int) -> None:
    notifications.mark_read(site, me, notification_id)


async def _picture(request: Request) -> bytes:
    return await request.body()


@router.put("/me/avatar", status_code=204, openapi_extra={"requestBody": {"content": _PICTURE}})
def set_avatar(site: CurrentSite, me: CurrentUser, picture: Annotated[bytes, Depends(_picture)]) -> None:
    avatars.save(site, me, picture)


@router.delete("/me/avatar", status_code=204)
def remove_avatar(site: CurrentSite, me: CurrentUser) -> None:
    avatars.remove(site, me)
