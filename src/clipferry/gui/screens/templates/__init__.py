"""The Templates screen."""
