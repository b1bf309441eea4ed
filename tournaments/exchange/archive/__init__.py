"""A club's whole record in one file, and back. See docs/development/archive-format.md."""
