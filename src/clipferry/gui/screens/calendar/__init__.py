"""The Calendar screen."""
