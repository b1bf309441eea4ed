"""Tidying the roster: claiming a player, finding duplicates and merging them."""
