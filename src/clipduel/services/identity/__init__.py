"""Accounts, and how their owners sign in and get back in."""
