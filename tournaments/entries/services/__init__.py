"""Registers, checks in and withdraws players."""
