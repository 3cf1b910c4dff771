"""Connecting and disconnecting channels."""
