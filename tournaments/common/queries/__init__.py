"""Reads a tournament's entries, rounds and versions."""
