"""Who this computer is in its team, and whether the team's server still answers to it."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QObject, QTimer

from clipferry.app.application import Application
from clipferry.domain.problems import Problem, Refusal, server
from clipferry.domain.roles import Rights, Role
from clipferry.domain.topics import Topic
from clipferry.features.team.model import TeamStatus
from clipferry.features.team.problems import NO_TEAM
from clipferry.features.team.service import TeamService
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.session import Refresher, Session

_HEARTBEAT_MS = 1000
"""A server that has gone, or has shut this member out, announces nothing."""
_SHUT_OUT = {server.SERVER_REFUSES_LOGIN.code, NO_TEAM.code}
_OUTAGES = _SHUT_OUT | {
    kind.code
    for kind in (
        server.SERVER_LOST,
        server.SERVER_NOT_TRUSTED,
        server.NO_TEAM_THERE,
        server.TEAM_IS_NEWER,
        server.TEAM_IS_OLDER,
    )
}


class TeamStatusViewModel(QObject):
    """Announces its changes as the session's `team_changed`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.standing: TeamStatus | None = None
        """The last that was known. None until the server has answered, and once it has shut this one out."""
        self.assignees: Mapping[str, str] = {}
        self.trouble: Problem | None = None
        self._reader = Refresher(session, lambda: partial(_standing, session.app), self._show, self._fail)
        self._assignments = Refresher(
            session,
            lambda: session.app.service(TeamService).assignees,
            self._show_assignees,
            lambda _problem: None,
        )
        self._heartbeat = QTimer(self, singleShot=True, interval=_HEARTBEAT_MS)
        self._heartbeat.timeout.connect(self._reader.request)
        session.changes_to(Topic.TEAM).connect(self._reader.request)
        session.changes_to(Topic.TEAM).connect(self._assignments.request)
        self._reader.request()

    @property
    def rights(self) -> Rights:
        return self.standing.me if self.standing else Rights(roles={})

    def may_edit(self, channel_id: str | None) -> bool:
        return self._has(Role.EDITOR, channel_id)

    def may_publish(self, channel_id: str | None) -> bool:
        return self._has(Role.MANAGER, channel_id)

    @staticmethod
    def is_outage(problem: Problem) -> bool:
        return problem.code in _OUTAGES

    @property
    def to_approve(self) -> int:
        return self.standing.to_approve if self.standing else 0

    @property
    def is_shut_out(self) -> bool:
        return self.trouble is not None and self.trouble.code in _SHUT_OUT

    def banners(self, leave: Action) -> list[Note]:
        _ = self._session.words
        if self.is_shut_out:
            text = _("This computer is no longer in the team.")
            detail = _("Your own files are untouched. To come back, leave, and ask an owner for a new code.")
            return [Note(text, Tone.INFO, detail, (leave,))]
        return [Note(_.cause(self.trouble), Tone.WARNING, _.fix(self.trouble))] if self.trouble else []

    def _has(self, role: Role, channel_id: str | None) -> bool:
        return self.rights.has(role, channel_id) if channel_id else self.rights.has_anywhere(role)

    def _show(self, standing: TeamStatus) -> None:
        self._heartbeat.start()
        is_afresh = self.trouble is not None or standing.me != self.rights
        if is_afresh or standing != self.standing:
            self.standing, self.trouble = standing, None
            self._session.team_changed.emit()
        if is_afresh:
            self._session.announce_changes({Topic.EVERYTHING})

    def _fail(self, problem: Problem) -> None:
        self._heartbeat.start()
        if problem != self.trouble:
            self.trouble = problem
            self.standing = None if self.is_shut_out else self.standing
            self._session.team_changed.emit()

    def _show_assignees(self, assignees: Mapping[str, str]) -> None:
        if assignees != self.assignees:
            self.assignees = assignees
            self._session.team_changed.emit()


def _standing(app: Application) -> TeamStatus:
    if (standing := app.service(TeamService).standing()) is None:
        raise Refusal(NO_TEAM())
    return standing
