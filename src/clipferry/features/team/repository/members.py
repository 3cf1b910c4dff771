"""The members. Each change is a function in the database, which decides whether the caller may make it."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import func, select, text

from clipferry.domain.problems import Refusal
from clipferry.domain.roles import Role
from clipferry.features.team.model import Member
from clipferry.features.team.problems import WEAK_LOGIN
from clipferry.features.team.tables import team_members, team_roles
from clipferry.store.repositories.base import Repository

_IS_FIT = text(
    """SELECT rolsuper OR (rolcreaterole AND pg_has_role(datdba, 'USAGE')) FROM pg_roles, pg_database
    WHERE rolname = current_user AND datname = current_database()"""
)
_REVOKE_PUBLIC = text(
    """DO $$ BEGIN
        EXECUTE format('REVOKE ALL ON DATABASE %I FROM PUBLIC', current_database());
        REVOKE CREATE ON SCHEMA public FROM PUBLIC;
    END $$"""
)
_INVITE = text("SELECT team_invite(:name, CAST(:role AS team_role), CAST(:channels AS text[]), :verifier)")
_SET_ROLE = text("SELECT team_set_role(:name, CAST(:role AS team_role), CAST(:channels AS text[]))")


class Members(Repository):
    def all(self) -> list[Member]:
        """Those that the caller may know of, by name."""
        roles: dict[str, dict[str, Role]] = {}
        for login, channel_id, role in self._connection.execute(select(team_roles)):
            roles.setdefault(login, {})[channel_id] = role
        c = team_members.c
        query = select(team_members, c.login == func.session_user()).order_by(c.name)
        return [
            Member(name=name, has_joined=has_joined, is_me=is_me, roles=roles.get(login, {}))
            for login, name, has_joined, is_me in self._connection.execute(query)
        ]

    def me(self) -> Member | None:
        """None for the login that owns the database."""
        return next((member for member in self.all() if member.is_me), None)

    def is_encrypted(self) -> bool:
        return bool(self._link.ssl_in_use)

    def revoke_public_access(self) -> None:
        """From now on, only those who are invited can connect."""
        if not self._connection.scalar(_IS_FIT):
            raise Refusal(WEAK_LOGIN())
        self._connection.execute(_REVOKE_PUBLIC)

    def invite(self, name: str, role: Role, channel_ids: Sequence[str], password: str) -> str:
        """Returns the new login."""
        asked = {"name": name, "role": role.value, "channels": list(channel_ids)}
        return str(self._connection.scalar(_INVITE, asked | {"verifier": self._verifier(password)}))

    def join(self, password: str) -> None:
        self._connection.execute(select(func.team_join(self._verifier(password))))

    def set_role(self, name: str, role: Role | None, channel_ids: Sequence[str]) -> None:
        self._connection.execute(
            _SET_ROLE, {"name": name, "role": role and role.value, "channels": list(channel_ids)}
        )

    def cut_off(self, name: str) -> None:
        """Ends the member's connections, and with them any lock that would hold up the removal."""
        self._connection.execute(select(func.team_cut_off(name)))

    def remove(self, name: str) -> None:
        self._connection.execute(select(func.team_remove(name)))

    def _verifier(self, password: str) -> str:
        """The password itself never leaves this computer, so no server log can hold it."""
        return str(self._link.encrypt_password(password.encode(), b"", b"scram-sha-256").decode())

    @property
    def _link(self) -> Any:
        driver: Any = self._connection.connection.driver_connection
        return driver.pgconn
