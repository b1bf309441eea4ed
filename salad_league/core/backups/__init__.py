"""Making backups of the database, and restoring them."""
