"""The command line. Its commands, flags, JSON and exit statuses are public."""
