"""Reads score sheets, disputes and a game's history."""
