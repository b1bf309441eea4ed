"""A closed season's awards, its certificates and each player's year."""
