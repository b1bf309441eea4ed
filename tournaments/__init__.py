"""Entries, rounds, tables and standings."""
