"""What can be wrong with a folder or its config file."""
