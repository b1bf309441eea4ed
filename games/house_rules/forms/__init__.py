"""Choosing rules for a game, and the editor for a club's own."""
