"""Adds the pages, the static files and the error page to the application."""

from pathlib import Path
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles

from clipduel.pages import account, account_settings, admin, browsing, duel, inbox
from clipduel.pages.form_page import FormPage
from clipduel.pages.rendering import redirect, render
from clipduel.pages.visit import Visit
from clipduel.rules.refusals import Refusal
from clipduel.web.auth import viewer_of


def add_pages(app: FastAPI) -> None:
    for area in (account, account_settings, admin, browsing, duel, inbox):
        app.include_router(area.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app.state.refusal_page = _refusal_page


def _refusal_page(request: Request, refusal: Refusal) -> Response:
    viewer = None if refusal.code == "unavailable" else viewer_of(request)
    visit = Visit(request, request.app.state.site, viewer, getattr(request.state, "form", None))
    page = getattr(request.scope.get("endpoint"), "__self__", None)
    is_ours = request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    if refusal.code == "csrf" and isinstance(page, FormPage) and is_ours:
        # As after a sign-in in another tab: the form comes back as it was typed, with a new token.
        visit.refusal = Refusal("form_expired")
        try:
            return page.show(visit)
        except Refusal as other:
            refusal = other
    if refusal.code == "sign_in":
        return redirect("/sign-in?" + urlencode({"next": visit.here()}))
    visit.refusal = refusal
    return render(visit, "refused")
