"""Starts games, and writes their hands, results and disputes."""
