"""Clipferry. Its public surface is the command line and `clipferry.api`; every other module is internal."""

__version__ = "0.1.0"
