"""Salad League: settings, accounts, clubs and the command line."""
