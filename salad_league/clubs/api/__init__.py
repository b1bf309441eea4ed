"""The routes of clubs, their members and their players."""
