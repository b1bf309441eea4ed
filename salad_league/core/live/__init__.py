"""Tells open pages that something has changed. See docs/development/architecture.md."""
