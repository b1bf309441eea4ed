"""The search for a draw in which the fewest players meet again."""
