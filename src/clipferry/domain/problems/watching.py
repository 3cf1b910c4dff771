"""What can be wrong with a watched folder, or with comparing folders and a channel."""
