"""Recommended times."""
