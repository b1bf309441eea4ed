"""Calendar feeds of a club's nights."""
