"""Named sets of players, which serve as categories, divisions and teams."""
