"""Schedules, and the publish times that they give."""
