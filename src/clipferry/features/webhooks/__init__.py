"""Signed webhooks: keeping them, and delivering to them."""
