"""Starts, plays and ends online games."""
