"""Shopee's orders, and YouTube's views."""
