"""A clip, its product, and what YouTube is told about it."""
