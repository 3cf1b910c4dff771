"""A lone seller's database."""
