"""Tells open pages that something has changed. See "Live pages" in docs/architecture.md."""
