"""What repeats `tasks` in a shape that is quick to count, sort and search.

Triggers keep the counts and the states in step, and `store.listing` writes the texts. A migration that
rebuilds `tasks` or `jobs` loses their triggers, and must make them again. On PostgreSQL, `task_list` also
has `needs_person` and a `description` to search, and `task_tallies` is a view of running totals.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    column,
    table,
)

from clipferry.domain.queue.tasks import Status
from clipferry.store.columns import UtcTime, text_enum
from clipferry.store.tables.base import NAME, UUID, schema

_FILTERED = ("has_failed_step", "done_at", "batch_id")

# Each order has an index that also holds all that a list is filtered by, so no page reads the table.
task_list = Table(
    "task_list",
    schema,
    Column(
        "serial",
        BigInteger().with_variant(Integer, "sqlite"),
        ForeignKey("tasks.serial", ondelete="CASCADE"),
        primary_key=True,
    ),
    Column("stage", Integer, nullable=False),
    Column("has_failed_step", Boolean, nullable=False),
    Column("done_at", UtcTime),
    Column("batch_id", UUID, nullable=False),
    Column("id", UUID, nullable=False),
    Column("due_at", UtcTime, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("title_order", LargeBinary, nullable=False),
    Column("product_order", LargeBinary, nullable=False),
    Column("names", Text, nullable=False),
    Index("ix_task_list_serial", "serial", "stage", *_FILTERED),
    Index("ix_task_list_stage", "stage", "serial", *_FILTERED),
    Index("ix_task_list_names", "serial", "names"),
    *(
        Index(f"ix_task_list_{key}", key, "serial", "stage", *_FILTERED)
        for key in ("title_order", "product_order", "due_at", "size")
    ),
)

task_tallies = Table(
    "task_tallies",
    schema,
    Column("status", text_enum(Status), primary_key=True),
    Column("channel_id", NAME, primary_key=True),
    Column("batch_id", UUID, primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in ("clips", "size", "bytes_sent", "step_units")),
)

task_search = table("task_search", column("rowid"), column("words"))


def is_in_schema(name: str | None, *_: object) -> bool:
    """For Alembic, which cannot describe the search index or the tables that SQLite keeps it in."""
    return not (name or "").startswith(task_search.name)
