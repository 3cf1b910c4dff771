"""Who wants to hear of what, and what they have not heard yet. Triggers write the deliveries."""

from sqlalchemy import Column, ForeignKey, Index, Integer, Table, Text

from clipferry.domain.problems import Problem
from clipferry.features.webhooks.model import Event
from clipferry.store.columns import UtcTime, ValueJson, text_enum
from clipferry.store.tables.base import NAME, UUID, schema

webhooks = Table(
    "webhooks",
    schema,
    Column("id", UUID, primary_key=True),
    # In a team, the login that added it. PostgreSQL fills it in.
    Column("member", NAME),
    Column("events", Text, nullable=False),
    Column("tried_at", UtcTime),
    Column("problem", ValueJson(Problem)),
)

webhook_deliveries = Table(
    "webhook_deliveries",
    schema,
    Column("id", Integer, primary_key=True),
    Column("webhook_id", ForeignKey("webhooks.id", ondelete="CASCADE"), nullable=False),
    Column("event", text_enum(Event), nullable=False),
    Column("channel_id", NAME),
    Column("task_id", UUID),
    Column("problem", ValueJson(Problem)),
    Column("at", UtcTime, nullable=False, index=True),
    Column("attempts", Integer, nullable=False, server_default="0"),
    Column("not_before", UtcTime),
    Index("ix_webhook_deliveries_in_line", "webhook_id", "attempts", "id"),
)
