"""Importing rosters and results from spreadsheets, and downloading them."""
