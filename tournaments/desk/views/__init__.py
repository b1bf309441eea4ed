"""The desk, and its forms for scores."""
