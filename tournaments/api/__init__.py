"""The routes of tournaments, their entries and their rounds."""
