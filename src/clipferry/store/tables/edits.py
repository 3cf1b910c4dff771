"""Changes to clips, and what undoes them."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, Table

from clipferry.domain.editing.change import Change, Content, Purpose
from clipferry.domain.problems import Problem
from clipferry.store.columns import UtcTime, ValueJson, text_enum
from clipferry.store.tables.base import UUID, schema

edits = Table(
    "edits",
    schema,
    Column("id", UUID, primary_key=True),
    Column("serial", Integer, nullable=False, unique=True),
    Column("created_at", UtcTime, nullable=False),
    Column("purpose", text_enum(Purpose), nullable=False),
    Column("asked", JSON, nullable=False),
    Column("undoes", UUID),
    Column("is_undone", Boolean, nullable=False),
)

# A published clip's row has a job, whose `part` is the edit's serial.
clip_edits = Table(
    "clip_edits",
    schema,
    Column("edit_id", ForeignKey("edits.id", ondelete="CASCADE"), primary_key=True),
    Column("task_id", ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("done_at", UtcTime),
    Column("is_changed", Boolean, nullable=False),
    Column("warning", ValueJson(Problem)),
    Column("change", ValueJson(Change)),
    Column("before", ValueJson(Content)),
    Column("after", ValueJson(Content)),
)
