"""Only a team has these. Their revision makes them in plain SQL, with the rules on who reaches which row."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Column, Integer, Interval, MetaData, Table, Text, bindparam, func

from clipferry.domain.problems import Problem
from clipferry.store.columns import UtcTime, ValueJson

_schema = MetaData()

ME = bindparam("me", type_=Text)
DATABASE_NOW = func.timezone("UTC", func.clock_timestamp(), type_=UtcTime)
"""The one clock that all computers share, whatever their own say."""
LEASE_END = DATABASE_NOW + bindparam("span", type_=Interval)


def _of_a_machine(name: str, *columns: Column[Any]) -> Table:
    return Table(name, _schema, Column("machine", Text, primary_key=True), *columns)


team_limits = Table("team_limits", _schema, Column("key", Text, primary_key=True), Column("value", JSON))
machines = _of_a_machine("machines", Column("project", Text), Column("running_until", UtcTime))
sign_ins = _of_a_machine("sign_ins", Column("channel_id", Text, primary_key=True))
machine_holds = _of_a_machine(
    "machine_holds",
    Column("scope", Text, primary_key=True),
    Column("problem", ValueJson(Problem)),
    Column("until", UtcTime),
)
places = _of_a_machine(
    "places",
    Column("task_id", Text, primary_key=True),
    Column("channel_id", Text),
    Column("root", Text),
    Column("relative_path", Text),
)
passes = _of_a_machine(
    "passes",
    Column("subject", Text, primary_key=True),
    Column("channel_id", Text),
    Column("problem", ValueJson(Problem)),
    Column("until", UtcTime),
    Column("tries", Integer),
    Column("at_byte", BigInteger),
)
