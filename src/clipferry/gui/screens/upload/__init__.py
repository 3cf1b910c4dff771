"""Folders in, a preview of what will be published, and Start."""
