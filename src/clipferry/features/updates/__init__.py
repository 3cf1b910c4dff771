"""Finds, fetches and installs newer versions of the built app."""
