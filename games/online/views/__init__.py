"""The pages for starting, playing and replaying an online game."""
