"""Rounds with dates of their own, whose tables meet at home."""
