"""YouTube's views."""

from sqlalchemy import BigInteger, Column, ForeignKey, Table

from clipferry.store.columns import UtcTime
from clipferry.store.tables.base import NAME, schema

video_views = Table(
    "video_views",
    schema,
    Column("channel_id", ForeignKey("accounts.channel_id", ondelete="CASCADE"), primary_key=True),
    Column("video_id", NAME, primary_key=True),
    Column("views", BigInteger),
    Column("likes", BigInteger),
    Column("fetched_at", UtcTime, nullable=False),
)
