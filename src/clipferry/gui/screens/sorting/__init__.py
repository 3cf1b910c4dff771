"""Sorting videos that belong to no product, a page of the Upload screen."""
