"""The page of links: saving it, putting it online, and whether it is still true."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal

from clipferry.domain.channel import find_channel
from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.problems import Problem
from clipferry.features.link_page.commands import (
    DescribeLinkPage,
    ExportLinkPage,
    LinkPageExported,
    SaveLinkPageFolder,
)
from clipferry.features.link_page.model import PageStatus
from clipferry.features.link_page.page_folder import INDEX
from clipferry.features.link_page.service import LinkPageService
from clipferry.features.link_page.text import status_text
from clipferry.features.templates.commands import AnswerShortOffer
from clipferry.features.templates.service import TemplatesService
from clipferry.gui.common.display_values import Action, Note, Option, Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.screen_viewmodel import ReadingViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.products.link_page_reminders import reminder_notes

_HOST = "https://app.netlify.com/drop"
_MOST_LISTED = 100


class _Known(NamedTuple):
    channel_id: str
    status: PageStatus
    offers_numbers: bool
    reminders: dict[str, Problem]


class LinkPageViewModel(ReadingViewModel[_Known]):
    saved = Signal()
    notes_wanted = Signal(str, list)

    def __init__(self, session: Session) -> None:
        super().__init__(session, self._prepare)
        self._products: Sequence[KnownProduct] = ()
        self._wanted_channel = ""
        self.is_saving = False

    @property
    def status(self) -> PageStatus | None:
        return self.known and self.known.status

    @property
    def channel_id(self) -> str:
        """Of the page that is shown."""
        return self.known.channel_id if self.known else ""

    @property
    def channels(self) -> list[Option]:
        session = self._session
        return [Option(each.id, each.title) for each in session.channels if session.may_edit(each.id)]

    @property
    def may_describe(self) -> bool:
        return self._session.may_publish(self.channel_id or None)

    @property
    def notes(self) -> list[Note]:
        if (status := self.status) is None:
            return []
        _ = self._session.words
        text, detail = status_text(status, _)
        if status.is_outdated:
            again = _("Save it again, and drag the folder onto your site's Deploys page.")
            notes = [Note(text, Tone.WARNING, f"{detail}\n{again}")]
        else:
            notes = [Note(text, Tone.GOOD if status.saved_at else Tone.INFO, detail)]
        if warnings := status.warnings:
            text = _("Links on the page that earn you nothing: {count}", count=len(warnings))
            notes.append(Note(text, Tone.WARNING, actions=(self._listing(text, warnings),)))
        if status.left_out:
            text = _("Products left out, with no link or a fault: {count}", count=len(status.left_out))
            folders = [Note(folder.name, Tone.INFO, str(folder)) for folder in status.left_out[:_MOST_LISTED]]
            notes.append(Note(text, Tone.INFO, actions=(self._show_me(text, folders),)))
        if status.of_other_channels:
            text = _(
                "Products that are only on other channels' pages: {count}", count=status.of_other_channels
            )
            notes.append(Note(text, Tone.INFO))
        return notes

    @property
    def offer(self) -> Note | None:
        """Of the default for Shorts that new installs have."""
        if not (self.known and self.known.offers_numbers and self._session.may_publish()):
            return None
        _ = self._session.words
        actions = (
            Action(_("Use it for new Shorts"), partial(self._answer, True), is_main=True),
            Action(_("No, thanks"), partial(self._answer, False)),
        )
        detail = _(
            "A ready template gives the product's number, and points to the page of links on your profile."
        )
        return Note(_("Give viewers of your Shorts a way to buy"), Tone.INFO, detail, actions)

    @property
    def reminder(self) -> Note | None:
        return next(reminder_notes(self._session, self.known.reminders if self.known else {}), None)

    def show(self, products: Sequence[KnownProduct]) -> None:
        self._products = products
        self.refresh()

    def choose_channel(self, channel_id: str) -> None:
        self._wanted_channel = channel_id
        self.refresh()

    def rename(self, title: str) -> None:
        if self.status and title != self.status.profile.title:
            self._describe(DescribeLinkPage(channel_id=self.channel_id, title=title))

    def keep_address(self, address: str) -> None:
        if self.status and address != self.status.profile.address:
            self._describe(DescribeLinkPage(channel_id=self.channel_id, address=address))

    def save(self) -> None:
        if self.status:
            self._save(SaveLinkPageFolder(channel_id=self.channel_id, folder=self.status.folder))

    def save_in(self, parent: Path) -> None:
        """In a folder of its own there, since all that is in it goes online."""
        if self.status:
            name = self.status.folder.name
            folder = parent if parent.name == name else parent / name
            self._save(SaveLinkPageFolder(channel_id=self.channel_id, folder=folder))

    def export_file(self, file: Path) -> None:
        self._save(ExportLinkPage(file=file))

    def open_page(self) -> None:
        if self.status:
            self._session.link_wanted.emit((self.status.folder / INDEX).as_uri())

    def reveal_folder(self) -> None:
        """Opens the folder around it, from which it can be dragged."""
        if self.status:
            self._session.link_wanted.emit(self.status.folder.parent.as_uri())

    def open_host(self) -> None:
        self._session.link_wanted.emit(_HOST)

    def open_studio(self) -> None:
        self._session.link_wanted.emit(self._session.app.studio_url(self.channel_id))

    def _prepare(self) -> Callable[[], _Known]:
        session, products = self._session, self._products
        usual = find_channel(session.channels, session.settings.defaults.channel)
        ids: list[str] = [option.value for option in self.channels]
        preferred = (self._wanted_channel, usual.id if usual else "", *ids)
        channel_id = next((each for each in preferred if each in ids), "")

        def read() -> _Known:
            pages = session.app.service(LinkPageService)
            return _Known(
                channel_id,
                pages.status(channel_id, products),
                session.app.service(TemplatesService).offers_numbered_shorts(),
                pages.reminders(),
            )

        return read

    def _describe(self, command: DescribeLinkPage) -> None:
        self._session.send(command, lambda _result: self.refresh())

    def _answer(self, is_accepted: bool) -> None:
        _ = self._session.words

        def answered(_result: None) -> None:
            self._session.text_sources_changed.emit()
            self.refresh()
            if is_accepted:
                text = _("New Shorts give their product's number. Now make the page that they point to.")
                self._session.told.emit(Note(text, Tone.GOOD))
                self._session.tab_wanted.emit(Screen.PRODUCTS, "page")

        self._session.send(AnswerShortOffer(is_accepted=is_accepted), answered)

    def _save(self, command: SaveLinkPageFolder | ExportLinkPage) -> None:
        self._set_saving(True)
        self._session.send(
            command, partial(self._saved, isinstance(command, ExportLinkPage)), self._not_saved
        )

    def _set_saving(self, is_saving: bool) -> None:
        self.is_saving = is_saving
        self.changed.emit()

    def _saved(self, is_one_file: bool, result: LinkPageExported) -> None:
        _, session, file = self._session.words, self._session, result.file
        text = _("The page of links is saved as {file}.", file=file.name if is_one_file else file.parent.name)
        actions = [Action(_("See the page"), partial(session.link_wanted.emit, file.as_uri()), "open-in-new")]
        detail = _("Viewers see it once you have put it online.")
        if result.problems:
            warning = _("Products to look at: {count}", count=len(result.problems))
            actions.append(self._listing(warning, result.problems))
            detail += f" {warning}"
        session.told.emit(Note(text, Tone.WARNING if result.problems else Tone.GOOD, detail, tuple(actions)))
        self._set_saving(False)
        session.text_sources_changed.emit()
        self.saved.emit()

    def _not_saved(self, problem: Problem) -> None:
        self._set_saving(False)
        self._session.tell(problem)

    def _listing(self, title: str, problems: Sequence[Problem]) -> Action:
        return self._show_me(title, [self._session.note(problem) for problem in problems[:_MOST_LISTED]])

    def _show_me(self, title: str, notes: list[Note]) -> Action:
        _ = self._session.words
        return Action(_("Show me"), partial(self.notes_wanted.emit, title, notes), target=str(notes))
