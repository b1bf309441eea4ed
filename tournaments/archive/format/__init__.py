"""The archive's format, and what makes a file valid."""
