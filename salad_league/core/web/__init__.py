"""Middleware, limits and small parts that every page can use."""
