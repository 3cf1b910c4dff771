"""A page and its forms. Each form posts to its page's own address, with its action's name in `do`,
so a refused one is answered by the same page, with the cause and with what was typed."""

from collections.abc import AsyncIterator, Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from clipduel.pages.rendering import redirect
from clipduel.pages.visit import Visit
from clipduel.rules.refusals import Refusal
from clipduel.web.auth import CurrentSite, OptionalUser

Action = Callable[[Visit], Response | None]
"""None leads back to the page."""


async def _visit(request: Request, site: CurrentSite, viewer: OptionalUser) -> AsyncIterator[Visit]:
    async with request.form() as form:
        yield Visit(request, site, viewer, form)


CurrentVisit = Annotated[Visit, Depends(_visit)]


class FormPage:
    """A page and the actions of its forms."""

    def __init__(self, show: Callable[[Visit], Response]) -> None:
        self.show = show
        self._actions: dict[str, Action] = {}

    def action(self, act: Action) -> Action:
        self._actions[act.__name__] = act
        return act

    def answer(self, visit: CurrentVisit) -> Response:
        if visit.request.method != "POST":
            return self.show(visit)
        try:
            if visit.text("do") not in self._actions:
                raise Refusal("invalid", field="do")
            return self._actions[visit.text("do")](visit) or redirect(visit.here())
        except Refusal as refusal:
            if refusal.code == "sign_in":
                raise
            visit.refusal = refusal
            return self.show(visit)


def form_page(router: APIRouter, *paths: str) -> Callable[[Callable[[Visit], Response]], FormPage]:
    def add(show: Callable[[Visit], Response]) -> FormPage:
        page = FormPage(show)
        for path in paths:
            router.add_api_route(path, page.answer, methods=["GET", "HEAD", "POST"])
        return page

    return add
