"""What is kept in files beside the database: the vault, settings, receipts and backups."""
