"""Turns the server's complaints into problems that a member can act on."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from clipferry.domain.problems import Refusal, server
from clipferry.store.failures import StorageFailure
from clipferry.store.postgres.driver import ServerAddress
from clipferry.store.team.refusals import refusal_for

_NO_TURN = "55P03"
_NO_ROOM = ("53100", "25006")
_DROPPED = "25P03"
_TURNED_AWAY = (
    "authentication failed",
    "does not exist",
    "not permitted to log in",
    "permission denied",
    "pg_hba.conf",
)


@contextmanager
def server_failures(address: ServerAddress) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)
        if isinstance(cause, psycopg.Error) and (refusal := _explained(cause, str(address))):
            # The driver's error holds the connection's settings, the password among them.
            raise refusal from None
        raise


def _explained(error: psycopg.Error, where: str) -> Refusal | None:
    state, said = error.sqlstate, str(error).partition("\n")[0]
    if refusal := refusal_for(error):
        return refusal
    if state == _NO_TURN:
        return StorageFailure(server.TEAM_SERVER_BUSY(server=where))
    if state in _NO_ROOM:
        return StorageFailure(server.SERVER_FULL(server=where))
    if said.startswith("invalid role OID"):
        # The member was removed while this connection was open.
        return StorageFailure(server.SERVER_REFUSES_LOGIN(server=where))
    if not (isinstance(error, psycopg.OperationalError) or state == _DROPPED):
        return None
    # A refused connection comes with no code.
    is_turned_away = "FATAL" in said and any(words in said for words in _TURNED_AWAY)
    if state is None and (is_turned_away or "no password supplied" in said):
        return StorageFailure(server.SERVER_REFUSES_LOGIN(server=where))
    if state is None and "does not support SSL" in said:
        return StorageFailure(server.SERVER_HAS_NO_TLS(server=where))
    if state is None and "invalid" in said and "value" in said:
        return Refusal(server.BAD_SERVER_URL())
    if state is None and "certificate" in said:
        return StorageFailure(server.SERVER_NOT_TRUSTED(server=where))
    is_lost = state is None or state.startswith(("08", "25", "40", "53", "57", "58"))
    return StorageFailure(server.SERVER_LOST(server=where)) if is_lost else None
