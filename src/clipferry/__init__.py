"""Clipferry. Its public surface is the command line; every module here is internal."""

__version__ = "0.1.0"
