"""Who may do what on a channel. A lone seller has every right; PostgreSQL enforces the same rules."""

from enum import StrEnum

from clipferry.domain.value import Value

EVERY_CHANNEL = "*"
"""In place of a channel's id: all of them, and those that are connected later."""


class Role(StrEnum):
    """Each may do all that those before it may."""

    VIEWER = "viewer"
    EDITOR = "editor"
    MANAGER = "manager"
    OWNER = "owner"

    def includes(self, other: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(other)


class Rights(Value):
    roles: dict[str, Role]
    """By channel id, or `EVERY_CHANNEL`."""

    def has(self, role: Role, channel_id: str) -> bool:
        held = (self.roles.get(channel_id), self.roles.get(EVERY_CHANNEL))
        return any(each and each.includes(role) for each in held)

    def has_anywhere(self, role: Role) -> bool:
        return any(each.includes(role) for each in self.roles.values())

    def may_publish(self, channel_id: str) -> bool:
        return self.has(Role.MANAGER, channel_id)


ALL_RIGHTS = Rights(roles={EVERY_CHANNEL: Role.OWNER})
"""A lone seller's."""
