"""The way into a team and out of it. Either opens the data folder anew."""

from collections.abc import Callable
from functools import partial

from clipferry.domain.problems import Problem
from clipferry.features.team.model import NAME_LIMIT
from clipferry.features.team.service import TeamService
from clipferry.gui.common.display_values import Action, Note, Question, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.team.tab_viewmodel import Done, Failed
from clipferry.gui.screens.team.text import roles_in_words


class JoinLeaveViewModel(ScreenViewModel):
    name_limit = NAME_LIMIT

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.team_changed.connect(self.changed)
        session.channels_changed.connect(self.changed)

    @property
    def is_in_team(self) -> bool:
        return self._session.team is not None

    @property
    def facts(self) -> list[tuple[str, str]]:
        session, _ = self._session, self._session.words
        if not (standing := session.team and session.team.standing):
            return []
        link = _("encrypted") if standing.is_encrypted else _("not encrypted")
        return [
            (_("Name"), standing.me.name),
            (_("Role"), roles_in_words(standing.me, session)),
            (_("Server"), f"{standing.server} ({link})"),
        ]

    @property
    def leaving(self) -> Action:
        _ = self._session.words
        return Action(_("Leave the team…"), self._ask_leave, "logout")

    @property
    def _team(self) -> TeamService:
        return self._session.app.service(TeamService)

    def create(self, url: str, name: str, move: bool, done: Done, failed: Failed) -> None:
        _ = self._session.words
        said = Note(_("Your team is ready."), Tone.GOOD, _("Invite the others under Team, then Members."))
        self._enter(partial(self._team.create, url, name, move), said, done, failed)

    def join(self, code: str, done: Done, failed: Failed) -> None:
        _ = self._session.words
        said = Note(_("You have joined the team."), Tone.GOOD)
        self._enter(partial(self._team.join, code), said, done, failed)

    def _enter(self, work: Callable[[], object], said: Note, done: Done, failed: Failed) -> None:
        session = self._session

        def entered(_answer: object) -> None:
            done()
            session.reopening_wanted.emit(said)

        def refused(problem: Problem) -> None:
            # The team may be made, and only the moving have failed.
            if session.app.home.is_in_team:
                done()
                session.reopening_wanted.emit(session.note(problem))
            else:
                failed(session.note(problem))

        session.compute(work, entered, refused)

    def _ask_leave(self) -> None:
        session, _ = self._session, self._session.words
        text = _(
            "The team's clips stay with the team, and this computer works on its own again. "
            "To come back, you need a new join code."
        )
        leave = partial(session.compute, self._team.leave, self._left, self._ask_again)
        session.asked.emit(Question(_("Leave the team?"), text, Action(_("Yes, leave"), leave)))

    def _ask_again(self, problem: Problem) -> None:
        session, _ = self._session, self._session.words
        text = _("If you leave anyway, this computer forgets its login, but the team still lists you.")
        leave = partial(session.compute, partial(self._team.leave, anyway=True), self._left)
        why = f"{_.problem(problem)}\n\n{text}"
        session.asked.emit(Question(_("Leave the team?"), why, Action(_("Leave anyway"), leave)))

    def _left(self, _nothing: None) -> None:
        _ = self._session.words
        self._session.reopening_wanted.emit(Note(_("You have left the team."), Tone.GOOD))
