"""Backups, restoring, notices and dead letters."""
