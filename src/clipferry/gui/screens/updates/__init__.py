"""The Updates section of Settings."""
