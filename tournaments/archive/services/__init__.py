"""Writes archives, and restores clubs from them."""
