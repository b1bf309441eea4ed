"""A season's regulars, who are entered in every night, and the spares who fill in for them."""
