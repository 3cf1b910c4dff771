"""Hands due work to workers, and carries each clip to its channel exactly once."""
