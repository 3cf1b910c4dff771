"""One request for a page: who asks, in which language, and what they typed."""

from datetime import UTC, datetime, tzinfo
from decimal import Decimal
from functools import cache, cached_property
from re import fullmatch
from typing import Any
from urllib.parse import quote, urlencode
from zoneinfo import ZoneInfo, available_timezones

from fastapi import Request
from starlette.datastructures import FormData

from clipduel.pages.localization import Localizer, accepted_language
from clipduel.rules.models import LANGUAGES, Person
from clipduel.rules.refusals import Refusal
from clipduel.services.site import Site

LANGUAGE_COOKIE = "clipduel_language"
NOTICE_COOKIE = "clipduel_notice"
RECOVERY_CODES_COOKIE = "clipduel_recovery_codes"
ZONE_COOKIE = "clipduel_zone"

_zone_names = cache(available_timezones)


def whole(text: str, field: str) -> int:
    if not fullmatch(r"-?\d{1,9}", text):
        raise Refusal("invalid", field=field)
    return int(text)


def local_address(address: str) -> str:
    """The address if it is on this site, so that a link cannot lead a visitor away through us."""
    return address if fullmatch(r"/(?!/)[^\\\x00-\x20]*", address) else "/"


class Visit:
    """A request for a page, with its viewer, its language and its submitted form."""

    def __init__(
        self, request: Request, site: Site, viewer: Person | None, form: FormData | None = None
    ) -> None:
        self.request, self.site, self.viewer = request, site, viewer
        self.form = form or FormData()
        self.refusal: Refusal | None = None

    @property
    def me(self) -> Person:
        if self.viewer is None:
            raise Refusal("sign_in")
        return self.viewer

    @cached_property
    def words(self) -> Localizer:
        chosen = self.request.cookies.get(LANGUAGE_COOKIE, "")
        if chosen not in LANGUAGES:
            wanted = accepted_language(self.request.headers.get("accept-language", ""))
            chosen = self.viewer.language if self.viewer else wanted or "en"
        return Localizer(chosen, self._zone(), self.site.settings.currency)

    def _zone(self) -> tzinfo:
        # A time is read in the zone that its form named, even if the browser has since told us another.
        name = self.text("zone") or self.request.cookies.get(ZONE_COOKIE, "")
        return ZoneInfo(name) if name and name in _zone_names() else UTC

    @property
    def page(self) -> int:
        return whole(self.asked("page") or "1", "page")

    @property
    def duel_id(self) -> int:
        text = self.request.path_params["duel_id"]
        if not fullmatch(r"\d{1,9}", text):
            raise Refusal("not_found")
        return int(text)

    @property
    def target(self) -> int:
        """The id of the comment, offer or other thing that the sent form is about."""
        return self.whole("target")

    @property
    def is_on(self) -> bool:
        return self.text("on") == "1"

    def here(self, **changes: object) -> str:
        query = urlencode({**self.request.query_params, **changes})
        return local_address(quote(self.request.scope["path"]) + (f"?{query}" if query else ""))

    def asked(self, name: str) -> str:
        return self.request.query_params.get(name, "")

    def text(self, name: str) -> str:
        value = self.form.get(name)
        # A browser counts a line break as one character, and then sends two.
        return value.replace("\r\n", "\n") if isinstance(value, str) else ""

    def texts(self, *names: str) -> dict[str, Any]:
        return {name: self.text(name) for name in names}

    def ticked(self, name: str) -> list[str]:
        return [value for value in self.form.getlist(name) if isinstance(value, str)]

    def whole(self, name: str) -> int:
        return whole(self._filled(name), name)

    def cents(self, name: str) -> int:
        amount = self._filled(name)
        if not fullmatch(r"\d{1,12}(\.\d{1,2})?", amount):
            raise Refusal("invalid", field=name)
        return int(Decimal(amount) * 100)

    def time(self, name: str) -> float:
        try:
            moment = datetime.fromisoformat(self._filled(name))
            return moment.replace(tzinfo=moment.tzinfo or self.words.zone).timestamp()
        except (ValueError, OverflowError) as error:
            raise Refusal("invalid", field=name) from error

    def _filled(self, name: str) -> str:
        if text := self.text(name).strip():
            return text
        raise Refusal("required", field=name)

    def was_refused(self, action: str, target: object = "") -> bool:
        return self.refusal is not None and (self.text("do"), self.text("target")) == (action, str(target))
