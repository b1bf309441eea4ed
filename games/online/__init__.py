"""Playing a game in the browser, against people and bots."""
