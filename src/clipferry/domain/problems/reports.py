"""What can be wrong with reports."""
