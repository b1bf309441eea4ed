"""Stores an import, and undoes it."""
