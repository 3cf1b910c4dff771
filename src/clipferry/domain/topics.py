"""The kinds of stored data. A state message names those that changed, and a screen those that it shows."""

from collections.abc import Iterable
from enum import StrEnum


class Topic(StrEnum):
    TASKS = "tasks"
    """With their steps, edits and history."""
    CHANNELS = "channels"
    LIMITS = "limits"
    """Quota and holds."""
    STATE = "state"
    """Keyed values, such as notices, the pace and presets; and the record of commands."""
    PRODUCTS = "products"
    TEMPLATES = "templates"
    ORDERS = "orders"
    """With the clips' views."""
    WATCHES = "watches"
    WEBHOOKS = "webhooks"
    TEAM = "team"
    """Every change in a team, since the server's own triggers and functions may have written too."""
    EVERYTHING = "everything"
    """What changed is not known."""

    @classmethod
    def parse(cls, names: Iterable[str]) -> "set[Topic]":
        """A name that this release does not know may mean anything."""
        return {cls.__members__.get(name.upper(), cls.EVERYTHING) for name in names}


QUEUE_TOPICS = frozenset({Topic.TASKS, Topic.CHANNELS, Topic.LIMITS, Topic.STATE, Topic.TEAM})
"""All that decides what the queue holds, and when it moves."""
