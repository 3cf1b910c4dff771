"""The schema with every table in it."""

from clipferry.store.tables import (
    earnings,
    edits,
    listing,
    products,
    queue,
    templates,
    views,
    watching,
    webhooks,
)
from clipferry.store.tables.base import schema

__all__ = [
    "earnings",
    "edits",
    "listing",
    "products",
    "queue",
    "schema",
    "templates",
    "views",
    "watching",
    "webhooks",
]
