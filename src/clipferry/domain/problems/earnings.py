"""What can be wrong with earnings."""
