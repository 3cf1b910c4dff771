"""Data folders that serve as templates."""

import sqlite3
from contextlib import closing

from clipferry.store.repositories.state import FOLDER_KEY


def forget_location(database):
    """Lets a copy of the database go on wherever it is put, with no pause."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("DELETE FROM system_state WHERE key = ?", [FOLDER_KEY])
