"""Writes. Each locks, checks, writes and logs in one transaction."""
