"""Erases a person, and keeps them erased after a restore."""
