"""Reads product folders, as people save them, into domain objects."""
