"""Edits to queued and published clips, and their undoing."""
