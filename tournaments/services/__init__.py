"""Writes. Each locks its tournament, checks, writes and logs in one transaction."""
