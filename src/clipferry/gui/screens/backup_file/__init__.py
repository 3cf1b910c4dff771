"""Saving and bringing in the one file for a new computer."""
