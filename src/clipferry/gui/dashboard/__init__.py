"""The Dashboard screen."""
