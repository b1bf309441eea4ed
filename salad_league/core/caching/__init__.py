"""Caches for values, for rows of pages and for rate limits."""
