"""Reads a season's table, final and records."""
