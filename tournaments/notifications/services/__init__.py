"""Decides who is written to, and writes their letters."""
