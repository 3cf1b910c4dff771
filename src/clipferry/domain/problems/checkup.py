"""What can be wrong with checkup."""
