"""Finds and reads the folders of an import, off the GUI thread."""
