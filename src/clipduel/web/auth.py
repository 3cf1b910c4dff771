"""Authentication by cookie or bearer token, CSRF checks, and the FastAPI dependencies for both."""

import hashlib
import hmac
from typing import Annotated

from fastapi import Depends, Request, Response

from clipduel.rules.models import Person
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import DAY
from clipduel.services.identity import sessions
from clipduel.services.site import Site

SESSION_COOKIE = "clipduel_session"
VISITOR_COOKIE = "clipduel_visitor"
DEVICE_COOKIE = "clipduel_device"


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def token_of(request: Request) -> str:
    return _bearer(request) or request.cookies.get(SESSION_COOKIE, "")


def viewer_of(request: Request) -> Person | None:
    if not hasattr(request.state, "viewer"):
        token = token_of(request)
        request.state.viewer = sessions.authenticate(request.app.state.site, token) if token else None
    viewer: Person | None = request.state.viewer
    return viewer


def client_of(request: Request) -> tuple[str, str]:
    """The client's IP address and user agent."""
    return request.client.host if request.client else "unknown", request.headers.get("user-agent", "")


def set_session_cookies(request: Request, response: Response, token: str) -> None:
    site, is_secure = request.app.state.site, request.url.scheme == "https"
    for name, value, seconds in (
        (SESSION_COOKIE, token, int(site.settings.session_seconds)),
        (DEVICE_COOKIE, sessions.device_token(site, token), 365 * DAY),
    ):
        response.set_cookie(name, value, seconds, secure=is_secure, httponly=True, samesite="lax")


def delete_session_cookie(response: Response) -> None:
    response.delete_cookie(SESSION_COOKIE)


def csrf_token(request: Request) -> str:
    """Made from a cookie that no other site can read: the sign-in's, or before that the visitor's."""
    return csrf_token_for(request.cookies.get(SESSION_COOKIE) or request.state.visitor)


def csrf_token_for(cookie: str) -> str:
    return hmac.new(cookie.encode(), b"csrf", hashlib.sha256).hexdigest()


async def check_csrf(request: Request) -> None:
    """A browser adds cookies by itself, so a call to the API that relies on none needs no proof."""
    is_without_cookie = request.scope["path"].startswith("/api/") and SESSION_COOKIE not in request.cookies
    if request.method in ("GET", "HEAD") or _bearer(request) or is_without_cookie:
        return
    given: object = request.headers.get("x-csrf-token")
    if not given:
        request.state.form = await request.form()
        given = request.state.form.get("csrf")
    if not (isinstance(given, str) and given.isascii() and hmac.compare_digest(given, csrf_token(request))):
        raise Refusal("csrf")


def _bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def _signed_in(viewer: "OptionalUser") -> Person:
    if viewer is None:
        raise Refusal("sign_in")
    return viewer


CurrentSite = Annotated[Site, Depends(_site)]
OptionalUser = Annotated[Person | None, Depends(viewer_of)]
CurrentUser = Annotated[Person, Depends(_signed_in)]
