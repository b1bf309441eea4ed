"""Seasons: their nights, their table, their final and the club's records."""
