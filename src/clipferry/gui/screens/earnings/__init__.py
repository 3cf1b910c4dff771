"""The Earnings screen."""
