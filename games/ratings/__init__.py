"""A club's rating list, its settings, and keeping it up to date."""
