from collections.abc import Callable
from functools import partial
from html import escape
from typing import NamedTuple
from urllib.parse import urlsplit

from PySide6.QtCore import Signal

from clipferry.gui.common.display_values import Option
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.help.manual import ManualPage, read_manual
from clipferry.gui.screens.help.search import Hit, search


class ManualPosition(NamedTuple):
    page: str
    anchor: str = ""
    search: str = ""
    """Its words are marked."""
    shows_hits: bool = False
    scroll: int | None = None
    """How far down the reader was, when they left."""


_BEGINNING = ManualPosition("start")


class HelpViewModel(ScreenViewModel):
    moved = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._manual = Refresher(session, self._reading, self._take_manual)
        self._searcher = Refresher(session, self._searching, self._take_hits)
        self.shortcuts_wanted = session.shortcuts_wanted
        self.support_file_wanted = session.support_file_wanted
        self._language = ""
        self._pages: dict[str, ManualPage] = {}
        self._hits: list[Hit] = []
        self._before: list[ManualPosition] = []
        self.place = _BEGINNING
        self.scroll = 0
        """The view keeps it up to date."""

    def load(self) -> None:
        if not self.is_loaded:
            self._manual.request()

    @property
    def is_loaded(self) -> bool:
        return self._language == self._session.words.language

    @property
    def contents(self) -> list[Option]:
        return [Option(page.name, page.title) for page in self._pages.values()]

    @property
    def html(self) -> str:
        return self._hits_as_html() if self.place.shows_hits else self._pages[self.place.page].html

    @property
    def pictures(self) -> dict[str, bytes]:
        return {} if self.place.shows_hits else self._pages[self.place.page].pictures

    @property
    def can_go_back(self) -> bool:
        return bool(self._before)

    def open(self, page: str) -> None:
        self._go(ManualPosition(page))

    def follow(self, link: str) -> None:
        address = urlsplit(link)
        page = address.path.removesuffix(".md") or self.place.page
        if address.scheme:
            self._session.link_wanted.emit(link)
        elif page in self._pages:
            marked = self.place.search if self.place.shows_hits else ""
            self._go(ManualPosition(page, address.fragment, marked))

    def contact_support(self) -> None:
        self._session.link_wanted.emit(self._session.words.brand.support_link)

    def go_back(self) -> None:
        if self._before:
            self.place = self._before.pop()
            self._arrive()

    def search(self, typed: str) -> None:
        if typed.strip():
            self._go(ManualPosition(self.place.page, search=typed, shows_hits=True))
        elif self.place.shows_hits:
            self.go_back()
        else:
            self.place = self.place._replace(search="", scroll=self.scroll)
            self._arrive()

    def open_best_hit(self) -> None:
        if self.place.shows_hits and self._hits and not self._searcher.is_running:
            self.follow(_link_to(self._hits[0]))

    def _go(self, place: ManualPosition) -> None:
        is_still_typing = place.shows_hits and self.place.shows_hits
        if self._pages and not is_still_typing and place != self.place._replace(scroll=None):
            self._before.append(self.place._replace(scroll=self.scroll))
        self.place = place
        self._arrive()

    def _arrive(self) -> None:
        if self.is_loaded and self.place.page not in self._pages:
            self.place = _BEGINNING
        if self.place.shows_hits:
            self._searcher.request()
        else:
            self.moved.emit()

    def _reading(self) -> Callable[[], tuple[str, dict[str, ManualPage]]]:
        words = self._session.words
        return lambda: (words.language, read_manual(words.language, words.brand.name))

    def _take_manual(self, manual: tuple[str, dict[str, ManualPage]]) -> None:
        self._language, self._pages = manual
        # Headings and words do not carry over from another language.
        self.place, self._before = ManualPosition(self.place.page), []
        self._arrive()

    def _searching(self) -> Callable[[], list[Hit]]:
        return partial(search, self._pages.values(), self.place.search)

    def _take_hits(self, hits: list[Hit]) -> None:
        if self.place.shows_hits and not self._searcher.is_outdated:
            self._hits = hits
            self.moved.emit()

    def _hits_as_html(self) -> str:
        _, words = self._session.words, self.place.search.strip()
        if not self._hits:
            title = _("The manual has nothing on “{words}”", words=words)
            advice = _("Try a shorter word, or a few words of the message that you saw.")
            return f"<h2>{escape(title)}</h2><p>{escape(advice)}</p>"
        hits = (
            f'<h3><a href="{_link_to(hit)}">{escape(hit.where)}</a></h3><p>{escape(hit.passage.text)}</p>'
            for hit in self._hits
        )
        title = _("Found for “{words}”", words=words)
        return f"<h2>{escape(title)}</h2>" + "".join(hits)


def _link_to(hit: Hit) -> str:
    return f"{hit.page}.md#{hit.passage.anchor}"
