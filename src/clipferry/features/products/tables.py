"""The product folders that Clipferry knows, and what the seller has done in YouTube Studio."""

from sqlalchemy import Boolean, Column, Table, Text

from clipferry.features.products.model import StudioStep
from clipferry.store.columns import text_enum
from clipferry.store.tables.base import NAME, owning_machine, schema

product_folders = Table(
    "product_folders",
    schema,
    Column("path", Text, primary_key=True),
    Column("is_forgotten", Boolean, nullable=False),
    owning_machine(),
    # In a team, the channel that it is meant for. That channel's editors see it too.
    Column("channel_id", Text),
)

studio_ticks = Table(
    "studio_ticks",
    schema,
    Column("video_id", NAME, primary_key=True),
    Column("step", text_enum(StudioStep), primary_key=True),
)
