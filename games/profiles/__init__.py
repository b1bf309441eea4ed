"""The list of a club's players, and each player's own page."""
