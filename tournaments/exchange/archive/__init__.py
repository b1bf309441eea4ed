"""A club's whole record in one file, and back. docs/archive.md describes the format."""
