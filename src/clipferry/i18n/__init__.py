"""Puts text, problems, numbers and times into the user's language."""
