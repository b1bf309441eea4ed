"""Clubs, the people in them, who may do what, and the record of what was done."""
