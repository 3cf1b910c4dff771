"""Only the owner changes a team's schema. Everyone must run the release that matches it."""

import math
from datetime import datetime

from sqlalchemy import Connection

from clipferry.domain.problems import Refusal, server
from clipferry.domain.topics import Topic
from clipferry.store.database import migrate
from clipferry.store.failures import StorageFailure
from clipferry.store.postgres.change_listener import announcement
from clipferry.store.postgres.driver import connection_of
from clipferry.store.tables import REVISION
from clipferry.store.write_locks import TAKE_TURN, Turn

_OLDEST_SERVER = 15
"""The first whose views can obey row-level security."""
_FIRST_WITH_TWO_TURNS = "0007"
_BEGIN = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '2min'"
_IS_OWNER = """SELECT pg_has_role(relowner, 'MEMBER')
    FROM pg_class WHERE oid = to_regclass('alembic_version')"""
_AS_OWNER = """SELECT set_config('role', pg_get_userbyid(relowner), true)
    FROM pg_class WHERE oid = 'alembic_version'::regclass"""
_FITNESS = """SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding'),
    has_schema_privilege('public', 'CREATE'), clock_timestamp(),
    EXISTS (SELECT FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r')"""


def create(connection: Connection, where: str) -> datetime:
    """Leaves its transaction open, and returns the server's time."""
    connection.exec_driver_sql(f"{_BEGIN}; SELECT pg_advisory_xact_lock(hashtext('clipferry'))")
    release, encoding, may_create, now, has_tables = connection.exec_driver_sql(_FITNESS).one()
    if has_tables:
        raise Refusal(server.SERVER_NOT_EMPTY(server=where))
    if release < _OLDEST_SERVER or encoding != "UTF8" or not may_create:
        raise Refusal(server.SERVER_UNFIT(server=where, version=_OLDEST_SERVER))
    _migrate_without_timeout(connection)
    began_at: datetime = now
    return began_at


def bring_up_to_date(connection: Connection, where: str) -> None:
    run = connection.exec_driver_sql
    if (is_owner := run(_IS_OWNER).scalar()) is None:
        raise StorageFailure(server.NO_TEAM_THERE(server=where))
    revision = run("SELECT version_num FROM alembic_version").scalar_one()
    if not is_owner or revision >= REVISION:
        return require_current(revision)
    turns = list(Turn) if revision >= _FIRST_WITH_TWO_TURNS else [Turn.QUEUE]
    run("; ".join([_BEGIN, _AS_OWNER, *(TAKE_TURN[turn] for turn in turns)]))
    _migrate_without_timeout(connection)
    run(f"{announcement([Topic.EVERYTHING])}; COMMIT")
    return None


def _migrate_without_timeout(connection: Connection) -> None:
    """A long queue may take minutes to index."""
    link = connection_of(connection)
    link.timeout_s = math.inf
    try:
        migrate(connection)
    finally:
        del link.timeout_s


def require_current(revision: str) -> None:
    if revision != REVISION:
        raise StorageFailure(server.TEAM_IS_NEWER() if revision > REVISION else server.TEAM_IS_OLDER())
