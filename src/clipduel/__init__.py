"""Clipduel: live one-against-one contests whose recordings publish themselves."""
