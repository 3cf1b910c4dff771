"""Keeps the folders and the channel in step: new clips, stale prices, and uploads made elsewhere."""
