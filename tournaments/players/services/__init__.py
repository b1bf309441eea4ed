"""Claims, merges and removes players."""
