"""Listening, and starting, stopping and restarting the server with no terminal."""
