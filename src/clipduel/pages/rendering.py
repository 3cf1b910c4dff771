"""Renders templates, and redirects with a flash message."""

import re
import secrets
from functools import cache
from pathlib import Path

from fastapi import Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from clipduel.pages.visit import NOTICE_COOKIE, RECOVERY_CODES_COOKIE, Visit
from clipduel.services import notifications
from clipduel.services.identity import recovery
from clipduel.web.auth import csrf_token

TEMPLATES = Path(__file__).parent / "templates"


@cache
def _environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(visit: Visit, template: str, **facts: object) -> Response:
    site, viewer, words = visit.site, visit.viewer, visit.words
    notice = visit.request.cookies.get(NOTICE_COOKIE, "")
    codes = re.findall(recovery.CODE_PATTERN, visit.request.cookies.get(RECOVERY_CODES_COOKIE, ""))
    page = _environment().get_template(f"{template}.html")
    html = page.render(
        facts,
        _=words.gettext,
        ngettext=words.ngettext,
        words=words,
        visit=visit,
        viewer=viewer,
        settings=site.settings,
        is_demo=site.is_demo,
        now=site.clock.now(),
        csrf=csrf_token(visit.request),
        idempotency_key=secrets.token_urlsafe(16),
        new_recovery_codes=codes,
        unread=lambda: notifications.count_unread(site, viewer) if viewer else 0,
        notice=words.labels("notice").get(notice),
    )
    response = HTMLResponse(
        html,
        visit.refusal.status if visit.refusal else 200,
        {"Content-Language": words.language, "Vary": "Accept-Language, Cookie", "Cache-Control": "no-store"},
    )
    if notice:
        response.delete_cookie(NOTICE_COOKIE)
    if codes:
        response.delete_cookie(RECOVERY_CODES_COOKIE)
    return response


def redirect(address: str, notice: str = "") -> Response:
    """`notice` is the key of a label, which the next page shows once."""
    response = RedirectResponse(address, 303)
    if notice:
        response.set_cookie(NOTICE_COOKIE, notice, max_age=60, httponly=True, samesite="lax")
    return response


def flash_recovery_codes(visit: Visit, response: Response, codes: list[str]) -> Response:
    """Has the next page show them, once."""
    is_secure = visit.request.url.scheme == "https"
    response.set_cookie(
        RECOVERY_CODES_COOKIE, ".".join(codes), 60, secure=is_secure, httponly=True, samesite="lax"
    )
    return response
