"""The schema with every table in it, the features' too."""

from clipferry.discovery import feature_modules
from clipferry.store.tables import edits, listing, queue
from clipferry.store.tables.base import schema

__all__ = ["edits", "listing", "queue", "schema"]

feature_modules("tables")
