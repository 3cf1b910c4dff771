"""Tables of Shopee's orders and YouTube's views."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from clipferry.features.earnings.orders import OrderStatus
from clipferry.store.columns import UtcTime, text_enum
from clipferry.store.tables.base import NAME, schema

order_items = Table(
    "order_items",
    schema,
    Column("order_id", NAME, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("ordered_at", UtcTime),
    Column("as_of", UtcTime, nullable=False),
    Column("is_dated", Boolean, nullable=False),
    Column("status", text_enum(OrderStatus), nullable=False),
    # As text, since SQLite has no exact decimals.
    Column("commission", NAME, nullable=False),
    Column("item_id", NAME, nullable=False),
    Column("name", Text, nullable=False),
    Column("sub_ids", JSON, nullable=False),
    # It holds all that a period's sums need.
    Index("ix_order_items_by_time", "ordered_at", "status", "commission", "order_id"),
)


video_views = Table(
    "video_views",
    schema,
    Column("channel_id", ForeignKey("accounts.channel_id", ondelete="CASCADE"), primary_key=True),
    Column("video_id", NAME, primary_key=True),
    Column("views", BigInteger),
    Column("likes", BigInteger),
    Column("fetched_at", UtcTime, nullable=False),
)
