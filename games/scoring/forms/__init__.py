"""Forms for a new game, for its scores and for changes to them."""
