"""Templates, and the rules for text."""

from sqlalchemy import Column, Table, Text

from clipferry.domain.text.template_library import Template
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
