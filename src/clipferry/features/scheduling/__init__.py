"""Recommended times, the last pattern, and the calendar."""
