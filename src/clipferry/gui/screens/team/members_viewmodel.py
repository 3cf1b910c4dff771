"""Who is in the team. An owner invites them, changes their roles and removes them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal

from clipferry.domain.roles import EVERY_CHANNEL, Role
from clipferry.features.team.commands import RemoveMember, SetRole
from clipferry.features.team.model import NAME_LIMIT, Member
from clipferry.features.team.service import TeamService
from clipferry.features.team.text import role_name
from clipferry.gui.common.display_values import Action, Note, Option, Question, Tone
from clipferry.gui.common.session import Session
from clipferry.gui.screens.team.tab_viewmodel import Done, Failed, ListLine, TeamTabViewModel
from clipferry.gui.screens.team.text import ROLE_MEANINGS, channel_name, roles_in_words


class RoleGrant(NamedTuple):
    name: str
    role: str | None
    channel_ids: tuple[str, ...]


class MembersViewModel(TeamTabViewModel[Sequence[Member]]):
    change_wanted = Signal(object)
    """With the member's highest `RoleGrant`. Answered with `change`."""
    invited = Signal(str, str)
    """With the name and the join code."""

    name_limit, every_channel = NAME_LIMIT, EVERY_CHANNEL
    newcomer = RoleGrant("", Role.EDITOR, ())

    def __init__(self, session: Session) -> None:
        super().__init__(session, lambda: session.app.service(TeamService).members)

    @property
    def lines(self) -> list[ListLine]:
        return list(map(self._line, self.known or ()))

    @property
    def may_invite(self) -> bool:
        return any(me.has_anywhere(Role.OWNER) for me in self.known or () if me.is_me)

    @property
    def channels(self) -> list[Option]:
        """Those on which this member may give roles."""
        ids = (EVERY_CHANNEL, *(channel.id for channel in self._session.channels))
        return [Option(each, channel_name(each, self._session)) for each in ids if self._owns(each)]

    def roles(self, *, or_none: bool) -> list[tuple[Option, str]]:
        """Each with what it means."""
        _ = self._session.words
        roles = [(Option(role, role_name(_, role)), _(means)) for role, means in ROLE_MEANINGS.items()]
        none = (Option(None, _("No role")), _("Takes these channels away."))
        return [*roles, none] if or_none else roles

    def invite(self, grant: RoleGrant, done: Done, failed: Failed) -> None:
        session = self._session

        def invited(code: str) -> None:
            done()
            self.invited.emit(grant.name, code)

        invite = session.app.service(TeamService).invite
        work = partial(invite, grant.name, Role(grant.role or ""), grant.channel_ids)
        session.compute(work, invited, lambda problem: failed(session.note(problem)))

    def change(self, grant: RoleGrant, done: Done, failed: Failed) -> None:
        session, role = self._session, Role(grant.role) if grant.role else None
        command = SetRole(name=grant.name, role=role, channel_ids=grant.channel_ids)
        session.send(command, lambda _result: done(), lambda problem: failed(session.note(problem)))

    def _owns(self, channel_id: str) -> bool:
        return any(me.has(Role.OWNER, channel_id) for me in self.known or () if me.is_me)

    def _line(self, member: Member) -> ListLine:
        _, name = self._session.words, member.name
        actions = []
        if self.may_invite and not member.is_me:
            if self._owns(EVERY_CHANNEL) or EVERY_CHANNEL not in member.roles:
                actions.append(Action(_("Change role…"), partial(self._ask_change, name), target=name))
            if all(map(self._owns, member.roles)):
                actions.append(Action(_("Remove"), partial(self._ask_remove, name), target=name))
        title = _("{name} (you)", name=name) if member.is_me else name
        remark = "" if member.has_joined else _("Invited, and has not joined yet")
        return ListLine("account-outline", title, roles_in_words(member, self._session), remark, (*actions,))

    def _ask_change(self, name: str) -> None:
        roles = next((member.roles for member in self.known or () if member.name == name), {})
        highest = max(roles.values(), key=list(Role).index, default=Role.EDITOR)
        self.change_wanted.emit(RoleGrant(name, highest, tuple(c for c in roles if roles[c] is highest)))

    def _ask_remove(self, name: str) -> None:
        _ = self._session.words

        def removed(_result: object) -> None:
            self._session.told.emit(Note(_("{name} is no longer in the team.", name=name), Tone.GOOD))

        text = _("Their access ends at once. The clips that they queued stay, and so does the audit trail.")
        yes = Action(_("Yes, remove"), partial(self._session.send, RemoveMember(name=name), removed))
        self._session.asked.emit(Question(_("Remove {name} from the team?", name=name), text, yes))
