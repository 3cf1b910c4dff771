"""Making a team, and coming and going. The login that owns the database is used once, and never stored."""

import secrets
import unicodedata
from collections.abc import Sequence
from contextlib import closing

from clipferry.domain.problems import Problem, Refusal, server, team
from clipferry.domain.roles import EVERY_CHANNEL, Role
from clipferry.domain.settings import Settings
from clipferry.features.team.commands import RemoveMember, SetRole
from clipferry.features.team.join_code import Login
from clipferry.features.team.repository import data_import
from clipferry.features.team.repository.members import Members
from clipferry.features.team.session_encryption import seal
from clipferry.store.database import Database
from clipferry.store.files.membership import Membership
from clipferry.store.files.vault import Vault
from clipferry.store.team.transaction import in_team
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn

_MOVED_KEY = "moved_to_team"
"""The serial of the last clip at the time."""


def create(membership: Membership, url: str, name: str, settings: Settings) -> None:
    """The team begins with the quota and pacing of these settings."""
    place = Login.at(url)
    with closing(membership.open(url, certificate=place.certificate)) as database, database.create() as tx:
        tx.using(Members).revoke_public_access()
        in_team(tx).limits.put(settings)
        invited = invite(tx, place, name, Role.OWNER, [EVERY_CHANNEL])
    _accept(membership, invited)


def repair(membership: Membership, url: str, name: str) -> None:
    """Opening it as its owner updates the database. A computer outside the team then joins as an owner."""
    place = Login.at(url)
    with closing(membership.open(url, certificate=place.certificate)) as database, database.write() as tx:
        tx.using(Members).revoke_public_access()
        if membership.is_joined:
            return
        invited = invite(tx, place, name, Role.OWNER, [EVERY_CHANNEL])
    _accept(membership, invited)


def invite(tx: Transaction, place: Login, name: str, role: Role, channel_ids: Sequence[str]) -> Login:
    password = secrets.token_urlsafe(24)
    return place.for_user(tx.using(Members).invite(tidy(name), role, channel_ids, password), password)


def join(membership: Membership, code: str) -> None:
    try:
        _accept(membership, Login.from_code(code))
    except Refusal as refusal:
        if refusal.problem.code == server.SERVER_REFUSES_LOGIN.code:
            raise Refusal(team.CODE_SPENT()) from None
        raise


def leave(membership: Membership, database: Database, *, anyway: bool) -> None:
    """`anyway` forgets the login even where the server cannot be told, or the team needs this owner."""
    try:
        with database.write(*Turn) as tx:
            if me := tx.using(Members).me():
                tx.using(Members).remove(me.name)
    except Refusal as refusal:
        if not anyway and refusal.problem.code != server.SERVER_REFUSES_LOGIN.code:
            raise
    membership.leave()


def clips_to_move(own: Database) -> int:
    with own.read() as tx:
        return 0 if tx.state.get(_MOVED_KEY) == tx.tasks.last_serial() else sum(tx.tasks.counts().values())


def move(own: Database, shared: Database, vault: Vault) -> int:
    """Takes what a seller has on this computer into the team."""
    with shared.write(*Turn) as tx:

        def reseal(channel_id: str, task_id: str, sealed: bytes) -> bytes | None:
            uri = vault.unseal(sealed, task_id)
            return seal(tx, channel_id, task_id, uri) if uri else None

        clips = data_import.move(own, tx, reseal)
    with own.write() as tx:
        tx.state.put(_MOVED_KEY, tx.tasks.last_serial())
    return clips


def set_role(tx: Transaction, command: SetRole) -> None:
    tx.using(Members).set_role(tidy(command.name), command.role, command.channel_ids)


def remove(database: Database, command: RemoveMember) -> None:
    name = tidy(command.name)
    with database.read() as tx:
        if (me := tx.using(Members).me()) and me.name.lower() == name.lower():
            raise Refusal(_why_not_myself(tx, me.name))
        tx.using(Members).cut_off(name)
    with database.write(*Turn) as tx:
        tx.using(Members).remove(name)


def tidy(name: str) -> str:
    """So that a name is the same however it was typed."""
    return unicodedata.normalize("NFC", " ".join(name.encode(errors="replace").decode().split()))


def _why_not_myself(tx: Transaction, name: str) -> Problem:
    everyone = tx.using(Members).all()
    owners = [each.name for each in everyone if each.has_joined and each.has(Role.OWNER, EVERY_CHANNEL)]
    return team.LAST_OWNER(name=name) if owners == [name] else team.REMOVE_SELF()


def _accept(membership: Membership, invited: Login) -> None:
    """Sets a password that only this computer knows, which is what spends the code."""
    own = invited.for_user(invited.user, secrets.token_urlsafe(24))
    try:
        database = membership.open(invited.url(), certificate=invited.certificate)
        with closing(database), database.write() as tx:
            tx.using(Members).join(own.password)
            # Before the commit, so that a vault that cannot be written leaves the code good.
            membership.join(own.url(), own.certificate)
    except BaseException:
        membership.leave()
        raise
