"""Builds and starts the parts, behind one facade that the window and the command line share."""
