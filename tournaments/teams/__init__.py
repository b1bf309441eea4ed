"""The standings of teams, on a night and over a season."""
