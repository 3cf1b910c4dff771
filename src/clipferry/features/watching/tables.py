"""Watched folders, and the stale clips that their owner has chosen to leave."""

from sqlalchemy import Boolean, Column, ForeignKey, Table, Text

from clipferry.domain.problems import Problem
from clipferry.features.watching.model import WatchOptions
from clipferry.store.columns import ValueJson
from clipferry.store.tables.base import NAME, UUID, owning_machine, schema

watches = Table(
    "watches",
    schema,
    Column("id", UUID, primary_key=True),
    Column("root", Text, nullable=False, unique=True),
    Column("terms", ValueJson(WatchOptions), nullable=False),
    owning_machine(),
)

watched_files = Table(
    "watched_files",
    schema,
    Column("watch_id", ForeignKey("watches.id", ondelete="CASCADE"), primary_key=True),
    Column("folder", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("is_settled", Boolean, nullable=False),
    Column("stamp", NAME, nullable=False),
    Column("problem", ValueJson(Problem)),
)

watched_contents = Table(
    "watched_contents",
    schema,
    Column("watch_id", ForeignKey("watches.id", ondelete="CASCADE"), primary_key=True),
    Column("fingerprint", NAME, primary_key=True),
)

stale_left = Table(
    "stale_left",
    schema,
    Column("task_id", ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True),
    Column("signature", NAME, nullable=False),
)
