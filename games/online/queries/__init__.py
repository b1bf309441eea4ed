"""Reads an online game, as each seat is allowed to see it."""
