"""Schedules without a repeat, for fields too tight for search."""
