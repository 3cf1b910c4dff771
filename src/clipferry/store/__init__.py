"""Everything that Clipferry keeps: the database, its backups, the settings and the vault."""
