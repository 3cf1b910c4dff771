"""Builds the self-contained app and its installers. `scripts/package.py` runs it."""
