"""Draws, publishes, changes and closes rounds."""
