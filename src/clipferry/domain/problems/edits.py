"""What can go wrong with changing clips."""
