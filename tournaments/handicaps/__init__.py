"""Each player's points for each game, and their freezing when a night begins."""
