"""Checks that an archive's games and tournaments are consistent."""
