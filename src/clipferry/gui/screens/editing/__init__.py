"""Editing many clips at once, and taking an edit back."""
