"""What can be wrong with a schedule."""
