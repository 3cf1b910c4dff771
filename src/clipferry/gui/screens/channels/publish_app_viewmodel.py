"""The optional step that lifts Google's limit of 7 days."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl, Signal

from clipferry.domain.problems import Problem
from clipferry.features.accounts.commands import AppSiteWritten, MarkAppPublished, WriteAppSite
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_viewmodel import DialogViewModel
from clipferry.gui.screens.channels.sign_in_ends_viewmodel import SignInEndsViewModel


class PublishAppViewModel(DialogViewModel):
    told = Signal(object)

    def open_link(self, link: str) -> None:
        self._session.link_wanted.emit(link)

    def write_pages(self, folder: Path, app_name: str, email: str) -> None:
        command = WriteAppSite(folder=folder, app_name=app_name, email=email)
        self._session.send(command, self._written, self._refused)

    def finish(self) -> None:
        """A sign-in from before the app was published keeps its end, so a new one follows."""
        ends = self._session.shared(SignInEndsViewModel)

        def marked(_nothing: None) -> None:
            ends.refresh()
            ends.renewal_wanted.emit()

        self._session.send(MarkAppPublished(), marked)

    def _written(self, written: AppSiteWritten) -> None:
        _, link = self._session.words, QUrl.fromLocalFile(written.folder).toString()
        show = Action(_("Open its folder"), partial(self.open_link, link), "folder-open-outline", link)
        text = _("index.html and privacy.html are in {folder}", folder=written.folder)
        self.announce(self.told, Note(text, Tone.GOOD, actions=(show,)))

    def _refused(self, problem: Problem) -> None:
        self.announce(self.told, self._session.note(problem))
