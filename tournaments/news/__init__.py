"""News for the whole club: on its page, by mail, and as a list of those to phone."""
