"""Reads how far a round has come, and what the next draw needs."""
