"""The schema as the code sees it. Alembic owns it: a change here needs a migration, and a test compares."""

from clipferry.store.tables import earnings, edits, listing, products, queue, templates, watching, webhooks
from clipferry.store.tables.base import schema

__all__ = [
    "REVISION",
    "earnings",
    "edits",
    "listing",
    "products",
    "queue",
    "schema",
    "templates",
    "watching",
    "webhooks",
]

REVISION = "0005"
