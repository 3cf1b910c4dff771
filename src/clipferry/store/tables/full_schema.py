"""The schema with every table in it."""

from clipferry.store.tables import edits, listing, queue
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
