"""The routes of games, ratings and rules."""
