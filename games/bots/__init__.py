"""Computer players: a seat's view in, a card out. No Django, no clock, no randomness of its own."""
