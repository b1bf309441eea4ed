"""Rounds, their tables, clocks and cuts in the API."""
