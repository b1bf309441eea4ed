"""Promotion and relegation at the end of a season."""
