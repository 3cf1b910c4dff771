"""What a team's writers take turns on. Two that hold different turns write at the same time."""

from enum import IntEnum

from sqlalchemy import Connection


class Turn(IntEnum):
    """They are taken in this order, or two writers could wait for each other. In SQLite they are one."""

    NEW_CLIPS = 1
    """Which clips exist, their serials and numbers, and the members and webhooks that adding one reads."""
    QUEUE = 2
    """The clips that exist and their steps, quota, pacing, holds, and all the rest."""


TAKE_TURN = {Turn.NEW_CLIPS: "SELECT take_new_clips_turn()", Turn.QUEUE: "SELECT take_turn()"}


def take_turn(connection: Connection, turn: Turn) -> None:
    """In the midst of a write. Out of order it is still safe: PostgreSQL would undo one of the two."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(TAKE_TURN[turn])
