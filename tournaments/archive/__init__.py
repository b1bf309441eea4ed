"""Exporting a whole club to one file, and restoring it."""
