"""Every setting, and the backups."""
