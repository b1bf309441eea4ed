"""Tournaments and seasons, from registration to the final table."""
