"""Templates, and the rules for text."""

from sqlalchemy import Column, Integer, Table, Text

from clipferry.domain.library import Template
from clipferry.store.columns import ValueJson
from clipferry.store.tables.base import NAME, schema

templates = Table(
    "templates",
    schema,
    Column("name_key", Text, primary_key=True),
    Column("template", ValueJson(Template), nullable=False),
)

# It outlives the channel's row, so that signing in again keeps the id.
channel_affiliates = Table(
    "channel_affiliates",
    schema,
    Column("channel_id", NAME, primary_key=True),
    Column("affiliate_id", NAME, nullable=False),
)

link_numbers = Table(
    "link_numbers",
    schema,
    Column("product_key", Text, primary_key=True),
    Column("number", Integer, nullable=False, unique=True),
)
