"""Connecting, switching and disconnecting channels."""
